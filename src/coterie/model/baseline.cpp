#include "coterie/model/baseline.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <span>

#include "coterie/cluster/microaggregation.h"
#include "coterie/kernels/linear.h"

namespace coterie {
namespace {

/// Where many values are equal, a quantile gets a cut on either side of them.
std::vector<float> cuts_of(std::vector<float> values, std::span<const double> probabilities) {
  std::erase_if(values, [](float x) { return std::isnan(x); });
  std::ranges::sort(values);
  const Index n = std::ssize(values);
  std::vector<float> cuts;
  const auto cut_before = [&](auto place) {
    if (place - values.begin() >= kMinGroup && values.end() - place >= kMinGroup)
      cuts.push_back(std::midpoint(*(place - 1), *place));
  };
  for (const double probability : probabilities) {
    if (n < 2 * kMinGroup) break;
    const Index rank = std::clamp(static_cast<Index>(probability * static_cast<double>(n)), kMinGroup, n - kMinGroup);
    const auto [first_tie, past_ties] = std::equal_range(values.begin(), values.end(), values[rank]);
    cut_before(first_tie);
    if (past_ties - first_tie > 1) cut_before(past_ties);
  }
  std::ranges::sort(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  return cuts;
}

}  // namespace

void Tally::add(const Tally& other) {
  objects += other.objects;
  missing.resize(other.missing.size());
  above.resize(other.above.size());
  std::ranges::transform(missing, other.missing, missing.begin(), std::plus());
  std::ranges::transform(above, other.above, above.begin(), std::plus());
}

Baseline Baseline::of(const Tiles& sample, bool are_components) {
  constexpr Index kManyFeatures = 500;
  const std::vector<double> probabilities = are_components ? std::vector{0.5}
                                            : sample.features() > kManyFeatures
                                                ? std::vector{0.1, 0.5, 0.9}
                                                : std::vector{0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95};
  Baseline baseline{.first_cuts = {0}};
  std::vector<float> values(sample.objects());
  for (Index f = 0; f < sample.features(); ++f) {
    for (Index i = 0; i < sample.objects(); ++i) values[i] = sample(i, f);
    for (const float cut : cuts_of(values, probabilities)) baseline.cuts.push_back(cut);
    baseline.first_cuts.push_back(std::ssize(baseline.cuts));
  }
  baseline.sample = baseline.count(sample);
  return baseline;
}

Tally Baseline::count(const Tiles& features) const {
  if (first_cuts.empty()) return {};
  Tally tally{features.objects(), std::vector<Index>(features.features()), std::vector<Index>(cuts.size())};
  for (Index f = 0; f < features.features(); ++f) {
    tally.missing[f] = features.objects() - kernels::count_above(features, f, -std::numeric_limits<float>::infinity());
    for (Index c = first_cuts[f]; c < first_cuts[f + 1]; ++c)
      tally.above[c] = kernels::count_above(features, f, cuts[c]);
  }
  return tally;
}

bool Baseline::fits(Index features, int k) const {
  if (first_cuts.empty()) return sample.objects == 0;
  const auto is_count = [](Index count) { return count >= 0 && count < (Index{1} << 40); };
  return std::ssize(first_cuts) == features + 1 && first_cuts.front() == 0 && std::ranges::is_sorted(first_cuts) &&
         first_cuts.back() == std::ssize(cuts) && sample.above.size() == cuts.size() &&
         std::ssize(sample.missing) == features && std::ssize(cluster_sizes) == k && is_count(sample.objects) &&
         is_count(outliers) && std::ranges::all_of(cluster_sizes, is_count) &&
         std::ranges::all_of(sample.missing, is_count);
}

}  // namespace coterie
