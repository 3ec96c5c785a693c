#pragma once

#include <vector>

#include "coterie/plan/plan.h"
#include "coterie/result/result.h"
#include "coterie/validate/consensus_statistics.h"

namespace coterie {

/// A candidate for each of `monti_ks`, with its own members of those that the jobs gave, and as yet no partition.
[[nodiscard]] std::vector<Candidate> candidates_by_k(const Plan& plan, const Ensemble& members);

/// Gives those candidates the scores "area", "delta-area", "pac" and "entropy", and the CDF if they have a
/// `stability`. Then drops the one below the plan's range.
void score_consensus(std::vector<Candidate>& candidates, const Plan& plan, Remarks& remarks);

}  // namespace coterie
