#include "coterie/methods/auto/k_score.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/methods/auto/trial_score.h"

namespace coterie {

// The constant factors bring the terms to about one scale, on which the fit shrinks their weights alike.
std::vector<KTerms> k_terms(std::span<const KEvidence> evidence, const TableKind& table) {
  // How far a criterion falls short of its best over all k, with large shortfalls damped.
  const auto shortfall = [&](const KEvidence& own, double Criteria::* criterion, double scale) {
    double best = own.criteria.*criterion;
    for (const KEvidence& other : evidence) best = std::max(best, other.criteria.*criterion);
    return -std::log1p(scale * (best - own.criteria.*criterion));
  };
  std::vector<KTerms> terms;
  for (auto own = evidence.begin(); own != evidence.end(); ++own) {
    // At a good k all the clusters lie apart, and any finer partition must cut through a dense region.
    double cleanest_finer = (own + 1 == evidence.end() ? own : own + 1)->criteria.log_worst_cut;
    for (auto finer = own + 1; finer != evidence.end(); ++finer)
      cleanest_finer = std::min(cleanest_finer, finer->criteria.log_worst_cut);
    const double latent_class = shortfall(*own, &Criteria::latent_class, 10);
    terms.push_back({
        std::log(own->k),
        own->k == 2 ? 1.0 : 0.0,  // Two halves are easy to agree on, whatever the table.
        std::max(0.0, std::log(15 * own->k / table.rows)),
        cleanest_finer - own->criteria.log_worst_cut,
        5 * own->stability,
        5 * own->shape_agreement,
        shortfall(*own, &Criteria::tied_gaussian, 10),
        shortfall(*own, &Criteria::full_gaussian, 10) * table.few_variables,
        latent_class * table.few_variables,
        latent_class * table.discrete,
        shortfall(*own, &Criteria::modularity, 50) * (1 - table.few_variables) * table.many_rows,
    });
  }
  return terms;
}

std::vector<double> k_scores(std::span<const KEvidence> evidence, const TableKind& table, const KTerms& weights) {
  std::vector<double> scores;
  for (const KTerms& terms : k_terms(evidence, table)) {
    scores.push_back(std::inner_product(terms.begin(), terms.end(), weights.begin(), 0.0));
  }
  return scores;
}

void record_k_scores(std::vector<Candidate>& candidates, std::span<const KEvidence> evidence,
                     const std::vector<double>& scores) {
  for (Candidate& candidate : candidates) candidate.scores["auto"] = candidate.scores["support"] = std::nan("");
  if (scores.empty()) return;
  const std::vector<double> support = softmax(scores);
  for (std::size_t i = 0; i < scores.size(); ++i) {
    Candidate& candidate = candidates[evidence[i].k - candidates.front().k];
    candidate.scores["auto"] = scores[i];
    candidate.scores["support"] = support[i];
  }
}

KRanking rank_k_by_criteria(const KChoice& choice) {
  const TrialSample sample(choice.plan, *choice.objects);
  const CriteriaMeter meter(sample, {}, Random(choice.plan.seed).branch("criteria"));
  std::vector<KEvidence> evidence;
  for (const Candidate& candidate : choice.candidates) {
    if (candidate.k > 1 && candidate.partition.k() == candidate.k) evidence.push_back({candidate.k});
  }
  parallel_for(std::ssize(evidence), [&](Index i) {
    const Candidate& candidate = choice.candidates[evidence[i].k - choice.candidates.front().k];
    evidence[i].criteria = meter.measure(candidate.partition, candidate.k);
  });
  record_k_scores(choice.candidates, evidence, k_scores(evidence, meter.kind(), kFittedWeights.k));
  return choice.by_highest("auto");
}

}  // namespace coterie
