#pragma once

#include <string>
#include <vector>

#include "coterie/ensemble/objects.h"
#include "coterie/plan/plan.h"
#include "coterie/result/result.h"

namespace coterie {

/// Numbers of clusters, best first.
using KRanking = std::vector<int>;

/// What a rule for k may look at.
struct KChoice {
  const Plan& plan;
  std::vector<Candidate>& candidates;  ///< By rising k. A rule records its scores in them.
  const Objects* objects;              ///< Null if the members were made elsewhere.
  Remarks& remarks;

  /// The k that have a score of this name, the smaller first on a tie. If none has one, just the smallest k.
  [[nodiscard]] KRanking by_highest(const std::string& score) const;
  [[nodiscard]] KRanking by_lowest(const std::string& score) const;
};

}  // namespace coterie
