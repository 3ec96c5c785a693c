#include "coterie/methods/auto/vote.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "coterie/numeric/softmax.h"
#include "coterie/validate/pairwise_agreement.h"

namespace coterie {
namespace {

double at_percentile(const std::vector<TrialEvidence>& trials, double Criteria::* criterion, std::size_t percent) {
  std::vector<double> values;
  for (const TrialEvidence& trial : trials) values.push_back(trial.criteria.*criterion);
  std::ranges::sort(values);
  return values[percent * (trials.size() - 1) / 100];
}

std::vector<TrialTerms> trial_terms(const std::vector<TrialEvidence>& trials) {
  const auto ramp = [](double x) { return std::clamp(x, 0.0, 1.0); };
  const double good_likelihood = at_percentile(trials, &Criteria::latent_class, 90);
  const double good_modularity = at_percentile(trials, &Criteria::modularity, 75);
  std::vector<TrialTerms> terms;
  for (const TrialEvidence& trial : trials) {
    const Criteria& criteria = trial.criteria;
    const TableKind& table = trial.kind;
    terms.push_back({
        table.few_variables * criteria.log_mean_cut,
        // A likelihood's standard error falls as the root of the rows. No model is true, so large leads are damped.
        table.discrete * std::asinh((criteria.latent_class - good_likelihood) * std::sqrt(table.rows)),
        // Most trials cut along the level. Groups of shapes outvote them only if hardly a link joins the groups.
        ramp(-criteria.log_shape_cut - 4.25),
        // Among clean groups of very unequal size, most trials split the large and join the small. The few that do not
        // close much of the gap between the others' modularity and 1.
        table.many_measurements * ramp(10 * (((criteria.modularity - good_modularity) / (1 - good_modularity)) - 0.2)),
    });
  }
  return terms;
}

}  // namespace

Vote::Vote(std::vector<TrialEvidence> trials, int k, double min_cluster_fraction)
    : trials_(std::move(trials)), terms_(trial_terms(trials_)) {
  constexpr double kRuledOut = -1e3;
  std::vector<Partition> compared;
  std::vector<double> scores;
  for (std::size_t t = 0; t < trials_.size(); ++t) {
    compared.push_back(trials_[t].compared);
    // A mixture may lose components, and its partition then says nothing about this k.
    const int faults = (2 * (k - trials_[t].clusters)) + (trials_[t].smallest_cluster < min_cluster_fraction ? 1 : 0);
    scores.push_back(
        std::inner_product(terms_[t].begin(), terms_[t].end(), kTuning.trial_weights.begin(), faults * kRuledOut));
  }
  agreement_ = pairwise_agreement(compared);
  weights_ = softmax(std::move(scores));
}

std::vector<double> Vote::favouring_repeats() const {
  constexpr double kNearlyEqual = 0.9;
  constexpr double kRamp = 0.2;
  std::vector<double> weights = weights_;
  double total = 0;
  for (Index t = 0; t < agreement_.rows(); ++t) {
    double camp = 0;
    for (Index other = 0; other < agreement_.rows(); ++other)
      camp += agreement_(t, other) >= kNearlyEqual ? weights_[other] : 0;
    total += weights[t] *= 1 + (kTuning.repeat_factor * std::clamp((camp - kTuning.repeat_share) / kRamp, 0.0, 1.0));
  }
  for (double& weight : weights) weight /= total;
  return weights;
}

// Kernel herding: each next member is the trial whose agreement with all the trials most
// exceeds its agreement with the members so far. The members then stand for the trials far better than a random draw.
std::vector<Index> Vote::select(Index count) const {
  constexpr double kMinRelativeWeight = 0.01;
  constexpr double kCostOfRepeating = 0.02;  // Trials that are equal on the compared rows then take turns.
  const std::vector<double> weights = favouring_repeats();
  const double min_weight = kMinRelativeWeight * std::ranges::max(weights);
  std::vector<double> wanted(trials_.size(), -std::numeric_limits<double>::infinity());
  for (Index t = 0; t < std::ssize(trials_); ++t) {
    if (weights[t] >= min_weight)
      wanted[t] = std::inner_product(weights.begin(), weights.end(), agreement_.row(t).begin(), 0.0);
  }
  std::vector<double> lacking = wanted;
  // The consensus starts from the first member, and so has a rare group only if that has.
  const auto worth = [&](Index t) { return wanted[t] - (kTuning.burial_cost * trials_[t].criteria.buried); };
  const Index first = std::ranges::max(iota(std::ssize(trials_)), {}, worth);
  std::vector<Index> selected;
  while (std::ssize(selected) < count) {
    const Index next =
        selected.emplace_back(selected.empty() ? first : std::ranges::max_element(lacking) - lacking.begin());
    for (Index t = 0; t < std::ssize(trials_); ++t) lacking[t] += wanted[t] - agreement_(next, t);
    lacking[next] -= kCostOfRepeating;
  }
  return selected;
}

bool Vote::is_unanimous() const {
  constexpr double kMinAgreement = 0.98;
  constexpr double kMinWeight = 0.6;
  const std::span<const double> with_typical = agreement_.row(select(1).front());
  double weight = 0;
  Index count = 0;
  for (std::size_t t = 0; t < trials_.size(); ++t) {
    if (with_typical[t] < kMinAgreement) continue;
    weight += weights_[t];
    ++count;
  }
  return weight >= kMinWeight && 4 * count >= std::ssize(trials_);
}

double Vote::agreement() const {
  double sum = 0;
  double total = 1e-9;
  for (Index t = 0; t < agreement_.rows(); ++t) {
    for (Index other = 0; other < t; ++other) {
      sum += weights_[t] * weights_[other] * agreement_(t, other);
      total += weights_[t] * weights_[other];
    }
  }
  return sum / total;
}

double Vote::nearest_agreement() const {
  const Index count = std::min(agreement_.rows() - 1, std::max<Index>(2, agreement_.rows() / 10));
  double mean = 0;
  for (Index t = 0; t < agreement_.rows() && count > 0; ++t) {
    std::vector<double> all(agreement_.row(t).begin(), agreement_.row(t).end());
    std::ranges::partial_sort(all, all.begin() + count + 1, std::greater());  // The first is the trial itself.
    mean += weights_[t] * std::accumulate(all.begin() + 1, all.begin() + count + 1, 0.0) / static_cast<double>(count);
  }
  return mean;
}

double Vote::agreement_with(const Partition& compared) const {
  double mean = 0;
  for (std::size_t t = 0; t < trials_.size(); ++t) mean += weights_[t] * agreement_of(compared, trials_[t].compared);
  return mean;
}

}  // namespace coterie
