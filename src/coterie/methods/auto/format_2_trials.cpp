// The numbers in this file belong to the format, and never change.

#include "coterie/methods/auto/format_2_trials.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "coterie/methods/auto/vote.h"
#include "coterie/numeric/softmax.h"
#include "coterie/result/min_cluster_size.h"
#include "coterie/validate/pairwise_agreement.h"

namespace coterie {
namespace {

struct OldEvidence {
  double log_mean_cut, log_total_cut, log_worst_cut, modularity, log_scatter, silhouette, tied_gaussian, full_gaussian,
      latent_class, entropy, smallest_cluster, rows, few_variables, discrete, many_rows, number, follows_shapes;
};

using OldNumbers = std::array<double, sizeof(OldEvidence) / sizeof(double)>;

struct OldTrial {
  Index position;
  OldEvidence evidence;
  Partition compared;
};

std::vector<double> old_weights(const std::vector<OldTrial>& trials, const Matrix<double>& agreement, const Plan& plan,
                                Index objects) {
  const auto sorted = [&](double OldEvidence::* criterion) {
    std::vector<double> values;
    for (const OldTrial& trial : trials) values.push_back(trial.evidence.*criterion);
    std::ranges::sort(values);
    return values;
  };
  const std::vector<double> silhouettes = sorted(&OldEvidence::silhouette);
  const double good_gaussian = sorted(&OldEvidence::full_gaussian)[9 * (trials.size() - 1) / 10];
  const double good_classes = sorted(&OldEvidence::latent_class)[9 * (trials.size() - 1) / 10];
  const Index references = std::min<Index>(200, agreement.rows());
  const Index nearest = std::min(references, std::max<Index>(2, references / 10));
  std::vector<double> scores;
  for (Index t = 0; t < agreement.rows(); ++t) {
    const OldEvidence& own = trials[t].evidence;
    std::vector<double> others(references);
    double shapes = 0;
    double with_shapes = 0;
    for (Index r = 0; r < references; ++r) {
      if (r == t) continue;
      others[r] = agreement(t, r);
      shapes += trials[r].evidence.follows_shapes;
      with_shapes += trials[r].evidence.follows_shapes * others[r];
    }
    std::ranges::sort(others, std::greater());
    const auto lead = [&](double difference) { return std::asinh(difference * std::sqrt(own.rows)); };
    const auto less_compact = std::ranges::lower_bound(silhouettes, own.silhouette - 1e-6) - silhouettes.begin();
    scores.push_back(
        (own.smallest_cluster < min_cluster_fraction(plan, objects) ? -1e3 : 0) -
        (3.17 * std::log(std::exp(own.log_mean_cut) + (2 * plan.k.least / own.rows))) +
        (0.47 * std::log1p(std::exp(-2 * (own.log_total_cut + 5)))) +
        (3.42 * own.entropy / std::log(std::max(plan.k.least, 2))) + (3.46 * own.log_scatter) -
        (2.7 * static_cast<double>(less_compact) / static_cast<double>(trials.size())) +
        (0.78 * lead(own.full_gaussian - good_gaussian)) +
        (lead(own.latent_class - good_classes) * ((0.45 * own.few_variables) + (1.27 * own.discrete))) +
        (13.55 * std::accumulate(others.begin(), others.begin() + nearest, 0.0) / static_cast<double>(nearest)) +
        (6.05 * own.few_variables * with_shapes / std::max(1.0, shapes)));
  }
  return softmax(std::move(scores));
}

/// The members, drawn systematically by falling weight, and whether the trials were unanimous.
std::pair<std::vector<Index>, bool> old_selection(std::vector<OldTrial> trials, const Ensemble& all, const Plan& plan) {
  const auto k_of = [&](const OldTrial& trial) { return all[trial.position].k(); };
  const int max_k = k_of(*std::ranges::max_element(trials, {}, k_of));
  std::erase_if(trials, [&](const OldTrial& trial) { return k_of(trial) < max_k; });
  std::vector<Partition> compared;
  for (const OldTrial& trial : trials) compared.push_back(trial.compared);
  const Matrix<double> agreement = pairwise_agreement(compared);
  const std::vector<double> weights = old_weights(trials, agreement, plan, all.objects());
  std::vector<Index> order = iota(agreement.rows());
  std::ranges::stable_sort(order, std::greater(), [&](Index t) { return weights[t]; });
  std::vector<Index> selected;
  double reached = 0;
  for (const Index t : order) {
    reached += weights[t] * plan.members;
    while (static_cast<double>(selected.size()) + 0.5 < reached) selected.push_back(t);
  }
  selected.resize(plan.members, order.front());
  const auto typicality = [&](Index t) {
    return std::inner_product(weights.begin(), weights.end(), agreement.row(t).begin(), 0.0);
  };
  std::iter_swap(selected.begin(), std::ranges::max_element(selected, {}, typicality));

  const auto agreeing = std::ranges::count_if(agreement.row(selected.front()), [](double one) { return one >= 0.98; });
  const double own = std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
  double mean = -own;
  for (const Index t : order) mean += weights[t] * typicality(t);
  for (Index& t : selected) t = trials[t].position;
  return {selected, agreeing > std::max<Index>(5, agreement.rows() / 4) && mean >= 0.98 * (1 - own + 1e-9)};
}

}  // namespace

std::vector<Index> selection_of_format_2(const Plan& plan, const TrialSettings& settings, const Ensemble& trials) {
  if (!trials[0].member() || trials[0].member()->evidence.size() != OldNumbers().size()) return {};
  const Index max_rows = std::max(5000, 25 * plan.k.least);
  const std::vector<Index> rows =
      Random(plan.seed)
          .branch("trial rows")
          .sample(trials.objects(), trials.objects() <= max_rows ? max_rows : 4 * max_rows / 5);
  std::vector<OldTrial> all;
  for (const Labeling& trial : trials) {
    OldNumbers numbers{};
    if (!trial.member() || trial.member()->evidence.size() != numbers.size() || trial.labelled() < trial.size())
      return {};
    std::ranges::copy(trial.member()->evidence, numbers.begin());
    if (TrialEvidence::of(trial) || !std::ranges::all_of(numbers, [](double x) { return std::isfinite(x); })) return {};
    all.push_back({std::ssize(all), std::bit_cast<OldEvidence>(numbers),
                   Partition(evenly_spaced(trial.select(rows).labels(), std::max(500, 10 * plan.k.least)))});
  }
  std::vector<OldTrial> early = all;
  std::erase_if(early, [&](const OldTrial& trial) {
    return trial.evidence.rows < 4000 || trial.evidence.number >= static_cast<double>(early_trial_count(settings));
  });
  if (!early.empty()) {
    if (auto [selected, is_unanimous] = old_selection(early, trials, plan); is_unanimous) return selected;
  }
  return old_selection(all, trials, plan).first;
}

}  // namespace coterie
