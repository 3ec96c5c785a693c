#include "coterie/methods/auto/trial_sample.h"

#include <algorithm>
#include <cmath>

#include "coterie/ensemble/view.h"
#include "coterie/transform/noise.h"

namespace coterie {
namespace {

Tiles imputed_features(const Objects& rows, Random random) {
  View view;
  view.draw_donors(rows, random);
  return view.of_all(rows);
}

/// Adds Gaussian noise to each value that occurs more than once. The noise is wide enough to fill the step to the next
/// values, and wider for a spike: a value that is several times as common as the feature's others.
void spread_ties(std::vector<float>& values, double deviation, double strength, Random& random) {
  constexpr double kStepFraction = 0.4;
  constexpr double kSpikeRatio = 4;
  constexpr double kSpikeWidth = 1.5;
  constexpr double kMaxWidth = 0.3;  // In standard deviations of the feature.
  std::vector<Index> order = iota(std::ssize(values));
  std::ranges::stable_sort(order, {}, [&](Index i) { return values[i]; });
  const std::vector<float> before = values;
  const Index n = std::ssize(order);
  const auto value = [&](Index place) { return before[order[std::clamp<Index>(place, 0, n - 1)]]; };
  double distinct = 1;
  for (Index place = 1; place < n; ++place) distinct += value(place) != value(place - 1) ? 1 : 0;
  for (Index first = 0, last = 0; first < n; first = last) {
    while (last < n && value(last) == value(first)) ++last;
    if (last - first < 2) continue;
    const double below = value(first) - value(first - 1);
    const double above = value(last) - value(first);
    const double step = below > 0 && above > 0 ? std::min(below, above) : below + above;
    const double excess = (static_cast<double>(last - first - 2) / static_cast<double>(n)) - (kSpikeRatio / distinct);
    const double spike = kSpikeWidth * deviation * std::sqrt(std::max(0.0, excess));
    const double width = strength * std::min(std::max(kStepFraction * step, spike), kMaxWidth * deviation);
    for (Index place = first; place < last; ++place)
      values[order[place]] += static_cast<float>(width * random.normal());
  }
}

}  // namespace

TrialSample::TrialSample(const Plan& plan, const Objects& rows)
    : TrialSample(plan, rows, imputed_features(rows, Random(plan.seed).branch("imputation"))) {}

TrialSample::TrialSample(const Plan& plan, const Objects& rows, const Tiles& imputed)
    : rows_(rows),
      may_rescale_(plan.members_choose_scale && !plan.reduction),
      holds_components_(plan.reduction.has_value()),
      weights_(plan.distance.feature_weights),
      summaries_(rows, imputed),
      variables_(summaries_.variables) {
  const auto is_idle = [&](FeatureSpan variable) {
    const auto features = summaries_.features.begin();
    return weight(variable) == 0 || std::all_of(features + variable.first, features + variable.last,
                                                [](const FeatureSummary& one) { return one.plain.deviation == 0; });
  };
  if (!std::ranges::all_of(variables_, is_idle)) std::erase_if(variables_, is_idle);
  jitter(imputed, Random(plan.seed).branch("jitter"));
  // A user who weighs the features has said which of them matter.
  if (weights_.empty()) drop_noise();
  std::ranges::copy_if(variables_, std::back_inserter(judged_),
                       [&](FeatureSpan v) { return feature(v.first).has_units; });
  if (judged_.size() < 2 || 3 * judged_.size() < variables_.size() || !weights_.empty()) judged_ = variables_;
}

double TrialSample::weight(FeatureSpan variable) const {
  if (weights_.empty()) return 1;
  double max_weight = 0;
  for (Index f = variable.first; f < variable.last; ++f) max_weight = std::max(max_weight, weights_[feature(f).column]);
  return max_weight / std::ranges::max(weights_);
}

void TrialSample::jitter(const Tiles& imputed, Random random) {
  // Among many variables the ties of each hardly show in a distance: the noise fades from 8 variables to 24.
  const double strength = std::min(1.0, (24 - static_cast<double>(variables_.size())) / 16);
  if (strength <= 0) return;
  Tiles& features = jittered_.emplace(rows_.select(iota(rows_.size()))).features;
  for (const FeatureSpan variable : variables_) {
    for (Index f = variable.first; f < variable.last && !variable.is_categorical; ++f) {
      std::vector<float> values = feature(f).to_logged(observed_values(imputed, f));
      spread_ties(values, feature(f).logged.deviation, strength, random);
      for (Index i = 0; i < features.objects(); ++i) {
        if (!std::isnan(features(i, f))) features(i, f) = feature(f).from_logged(values[i]);
      }
    }
  }
}

void TrialSample::drop_noise() {
  // With fewer rows the tests have no power, and among more features nearly every one depends on some other.
  constexpr Index kMinRows = 40;
  constexpr Index kMaxFeatures = 200;
  if (variables_.size() <= 2 || rows_.size() < kMinRows || rows_.features.features() > kMaxFeatures) return;
  // The few values of a code are no modes.
  std::vector<FeatureSpan> tested = variables_;
  for (FeatureSpan& variable : tested) variable.is_categorical = !feature(variable.first).has_units;
  const std::vector<Index> noise = noise_variables(View().of_all(jittered()), tested);
  if (noise.size() + 2 > variables_.size()) return;
  variables_.clear();
  for (Index v = 0; v < std::ssize(tested); ++v) {
    if (!std::ranges::binary_search(noise, v)) {
      variables_.push_back(*std::ranges::find(summaries_.variables, tested[v].first, &FeatureSpan::first));
      continue;
    }
    for (Index j = feature(tested[v].first).column; j <= feature(tested[v].last - 1).column; ++j)
      noise_columns_.push_back(j);
  }
}

double TrialSample::discrete_fraction() const {
  const auto discrete = std::ranges::count_if(variables_, [&](FeatureSpan v) { return !feature(v.first).has_units; });
  return static_cast<double>(discrete) / static_cast<double>(variables_.size());
}

}  // namespace coterie
