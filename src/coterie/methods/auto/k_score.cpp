#include "coterie/methods/auto/k_score.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/methods/auto/trials.h"
#include "coterie/numeric/softmax.h"
#include "coterie/result/parts.h"
#include "coterie/validate/excerpt.h"
#include "coterie/validate/pairwise_agreement.h"

namespace coterie {
namespace {

/// At a good k all the clusters lie apart, and any finer partition must cut through a dense region. For each k: by how
/// much the logarithm of the worst cut rises at the cleanest k that is clearly larger. A clear step cancels those
/// before it, so that many groups win over the few themes in which they lie.
std::vector<double> border_steps(std::span<const KEvidence> evidence) {
  constexpr double kClearlyLarger = 1.1;
  constexpr double kClearStep = 2;
  std::vector<double> steps(evidence.size());
  double left = 1;
  for (Index i = std::ssize(evidence) - 1; i >= 0; --i) {
    const auto finer = std::ranges::lower_bound(evidence, kClearlyLarger * evidence[i].k, {}, &KEvidence::k);
    if (finer == evidence.end()) continue;
    const auto cleanest = std::ranges::min_element(finer, evidence.end(), {},
                                                   [](const KEvidence& one) { return one.criteria.log_worst_cut; });
    const double step = std::max(0.0, cleanest->criteria.log_worst_cut - evidence[i].criteria.log_worst_cut);
    steps[i] = left * step;
    left *= std::clamp(kClearStep - step, 0.0, 1.0);
  }
  return steps;
}

}  // namespace

// The constant factors bring the terms to about one scale, on which the fit shrinks their weights alike.
std::vector<KTerms> k_terms(std::span<const KEvidence> evidence, const TableKind& table) {
  double best_likelihood = evidence.front().criteria.latent_class;
  for (const KEvidence& one : evidence) best_likelihood = std::max(best_likelihood, one.criteria.latent_class);
  const std::vector<double> steps = border_steps(evidence);
  const auto ramp = [](double x) { return std::clamp(x, 0.0, 1.0); };
  const double unclear = ramp((2.2 - std::ranges::max(steps)) / 1.5);  // 0 if some k has clean borders.
  // Groups that touch have no step. In a small table of few variables, latent classes tell them if they fit at all.
  const double touching =
      unclear * table.few_variables * ramp(std::log(2000 / table.rows) / 3) * ramp(10 * best_likelihood);
  // Cells and topics lie in many communities of neighbours, within a few themes on which trials agree more easily.
  const double best_modularity = std::ranges::max(evidence, {}, &KEvidence::modularity).modularity;
  const double modular = ramp((best_modularity - 0.65) / 0.15) * table.many_measurements;
  std::vector<KTerms> terms;
  for (std::size_t i = 0; i < evidence.size(); ++i) {
    const KEvidence& own = evidence[i];
    const double log_k = std::log(own.k);
    terms.push_back(
        {log_k * (1 - modular), log_k * table.few_variables, 5 * own.nearest_agreement, 5 * own.agreement * log_k,
         steps[i] * log_k * (1 - table.lattice),
         // Trials agree easily on peeling small groups off one large one.
         std::log(own.k * own.largest_share) * unclear * (1 - table.few_variables) * (1 - table.discrete),
         10 * std::max(0.0, own.criteria.loose - (1.0 / own.k)),  // One cluster may take the scattered rows.

         std::max(touching, table.lattice) * std::log1p(table.rows / 3 * (best_likelihood - own.criteria.latent_class)),
         10 * modular * (best_modularity - own.modularity)});
  }
  return terms;
}

std::vector<double> k_weights(std::span<const KEvidence> evidence, const TableKind& table) {
  std::vector<double> scores;
  for (const KTerms& terms : k_terms(evidence, table))
    scores.push_back(std::inner_product(terms.begin(), terms.end(), kTuning.k_weights.begin(), 0.0));
  return softmax(std::move(scores));
}

void record_k_scores(std::vector<Candidate>& candidates, std::span<const KEvidence> evidence, const TableKind& table,
                     const std::function<double(Index, Index)>& agreement) {
  constexpr double kNegligibleWeight = 1e-3;
  for (Candidate& candidate : candidates) candidate.scores["auto"] = candidate.scores["support"] = std::nan("");
  if (evidence.empty()) return;
  const std::vector<double> weights = k_weights(evidence, table);
  std::vector<double> scores(evidence.size());
  parallel_for(std::ssize(evidence), [&](Index i) {
    double score =
        (kTuning.own_weight * std::log(weights[i] + 1e-30)) - (kTuning.burial_cost * evidence[i].criteria.buried);
    for (Index other = 0; other < std::ssize(evidence); ++other)
      score += weights[other] > kNegligibleWeight ? weights[other] * agreement(i, other) : 0;
    candidate_at(candidates, evidence[i].k).scores["auto"] = score;
    scores[i] = score / kTuning.k_temperature;
  });
  const std::vector<double> support = softmax(std::move(scores));
  for (std::size_t i = 0; i < evidence.size(); ++i)
    candidate_at(candidates, evidence[i].k).scores["support"] = support[i];
}

KRanking rank_k_by_criteria(const KChoice& choice) {
  constexpr double kUsualAgreement = 0.6;  // Of trials, which this method does not have.
  constexpr auto kPurpose = CriteriaMeter::Purpose::choice_of_k;
  Remarks unused;
  const TrialSample sample(choice.plan, *choice.objects, unused);
  const CriteriaMeter meter(sample, {}, kPurpose, Random(choice.plan.seed).branch("criteria"));
  std::vector<KEvidence> evidence;
  for (const Candidate& candidate : choice.candidates) {
    if (candidate.k > 1 && candidate.partition.k() == candidate.k)
      evidence.push_back({candidate.k, {}, kUsualAgreement, kUsualAgreement, largest_share(candidate.partition)});
  }
  std::vector<Partition> compared(evidence.size());
  parallel_for(std::ssize(evidence), [&](Index i) {
    std::vector<Label> labels =
        labels_at(candidate_at(choice.candidates, evidence[i].k).partition, sample.origins().rows);
    compared[i] = Partition(evenly_spaced(labels, kTuning.compared_rows(choice.plan.k.most)));
    const Partition of_sample(std::move(labels));
    evidence[i].criteria = meter.measure(of_sample, kPurpose);
    evidence[i].modularity = meter.modularity(of_sample);
  });
  record_k_scores(choice.candidates, evidence, meter.kind(),
                  [&](Index i, Index other) { return agreement_of(compared[i], compared[other]); });
  return choice.by_highest("auto");
}

}  // namespace coterie
