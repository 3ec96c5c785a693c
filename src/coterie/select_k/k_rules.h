#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "coterie/ensemble/objects.h"
#include "coterie/result/result.h"

namespace coterie {

/// What a rule for k may look at.
struct Choice {
  const Recipe& recipe;
  std::vector<Candidate>& candidates;  ///< By rising k. A rule records its scores in them.
  const Objects* objects;              ///< Null if the members were made elsewhere.
  Remarks& remarks;

  /// The k whose score of this name is best: the smallest on a tie, and if no score is defined.
  [[nodiscard]] int highest(const std::string& score) const;
  [[nodiscard]] int lowest(const std::string& score) const;
};

struct KRule {
  std::string_view name;
  int (*choose)(const Choice& choice);
  bool needs_objects = false;
  bool is_index = false;  ///< Whether it judges by distances, which `index_on` chooses.
};

[[nodiscard]] std::span<const KRule> k_rules();

}  // namespace coterie
