#pragma once

#include <span>
#include <string_view>

#include "coterie/base/citation.h"
#include "coterie/methods/k_choice.h"

namespace coterie {

/// A rule that chooses k from a range.
struct KRule {
  std::string_view name;
  Description description;  ///< It follows "The number of clusters was chosen".

  /// Records its scores in the candidates, and ranks their k.
  KRanking (*rank)(const KChoice& choice);

  /// If given, throws InputError where the rule cannot serve the plan on this preprocessed table.
  void (*check)(const Plan& plan, const Table& table) = nullptr;

  bool needs_objects = false;
  bool is_index = false;          ///< Whether it scores distances, which `index_on` chooses.
  bool reads_subsamples = false;  ///< Whether it reads the consensus matrices of Monti et al. (2003).
  int default_null_tables = 99;
};

[[nodiscard]] std::span<const KRule> k_rules();

/// The ranking by the plan's rule.
[[nodiscard]] KRanking rank_candidates(const KChoice& choice);

/// Warns if the chosen k is the greatest of the range, unless the objects allow no greater. `objects` is null if the
/// members were made elsewhere.
void warn_at_top_of_range(const Plan& plan, const Objects* objects, Result& result);

}  // namespace coterie
