#pragma once

#include <span>
#include <vector>

#include "coterie/methods/auto/criteria.h"
#include "coterie/methods/auto/weights.h"
#include "coterie/methods/k_choice.h"

namespace coterie {

/// What is known of the partitions with one number of clusters. ScoredTrials defines the figures.
struct KEvidence {
  int k = 0;
  Criteria criteria;
  double stability = 0;
  double shape_agreement = 0;
};

/// The terms of the score for each k, from evidence by rising k.
[[nodiscard]] std::vector<KTerms> k_terms(std::span<const KEvidence> evidence, const TableKind& table);

[[nodiscard]] std::vector<double> k_scores(std::span<const KEvidence> evidence, const TableKind& table,
                                           const KTerms& weights);

/// Records the scores as "auto", and their softmax as "support", in the candidates of those k. The others get NaN.
void record_k_scores(std::vector<Candidate>& candidates, std::span<const KEvidence> evidence,
                     const std::vector<double>& scores);

/// The rule `auto` for a method without trials: each candidate's partition is all the evidence for its k.
[[nodiscard]] KRanking rank_k_by_criteria(const KChoice& choice);

}  // namespace coterie
