#include "coterie/transform/noise.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/numeric/vectors.h"

namespace coterie {
namespace {

/// Whether some `count` values in a row lie far wider apart than the density on both sides of them would lead one to
/// expect. That density is the highest among any `side` values in a row, reduced for having been chosen as the highest.
bool has_valley(const std::vector<float>& sorted, Index count, Index side) {
  constexpr double kMinLogLikelihoodRatio = 8;
  const Index n = std::ssize(sorted);
  const auto width = [&](Index first, Index values) {
    return static_cast<double>(sorted[first + values]) - sorted[first];
  };
  std::vector<double> narrowest_after(n + 1, std::numeric_limits<double>::infinity());
  for (Index i = n - side - 1; i >= 0; --i) narrowest_after[i] = std::min(narrowest_after[i + 1], width(i, side));
  const double supported =
      static_cast<double>(side) * std::exp(-std::sqrt(2 * std::log(static_cast<double>(n) / static_cast<double>(side)) /
                                                      static_cast<double>(side)));
  const auto seen = static_cast<double>(count);
  double narrowest_before = std::numeric_limits<double>::infinity();
  for (Index i = side; i + count + side < n; ++i) {
    narrowest_before = std::min(narrowest_before, width(i - side, side));
    const double expected =
        width(i, count) * supported / (std::max(narrowest_before, narrowest_after[i + count]) + 1e-30);
    if (expected > seen && expected - seen - (seen * std::log(expected / seen)) > kMinLogLikelihoodRatio) return true;
  }
  return false;
}

/// The shortest windows find a small distant group, and the longest a shallow valley between large ones.
bool has_valley(const std::vector<float>& sorted) {
  const Index tenth = std::max<Index>(8, std::ssize(sorted) / 10);
  return has_valley(sorted, 1, 8) || has_valley(sorted, 1, tenth) || has_valley(sorted, tenth / 4, tenth) ||
         has_valley(sorted, tenth, tenth);
}

/// Writes a feature's ranks and their distances from the middle, each centred and of length 1. Returns its values
/// in order.
std::vector<float> rank(const Tiles& features, Index feature, std::span<float> ranks, std::span<float> extremes) {
  std::vector<std::pair<float, Index>> order(features.objects());
  for (Index i = 0; i < features.objects(); ++i) order[i] = {features(i, feature), i};
  std::sort(order.begin(), order.end());
  std::vector<float> sorted(order.size());
  for (Index first = 0, last = 0; first < features.objects(); first = last) {
    while (last < features.objects() && order[last].first == order[first].first) ++last;
    for (Index at = first; at < last; ++at) {
      sorted[at] = order[at].first;
      ranks[order[at].second] = static_cast<float>(first + last - features.objects());
    }
  }
  std::transform(ranks.begin(), ranks.end(), extremes.begin(), [](float rank) { return std::abs(rank); });
  centre(extremes);
  normalise(ranks);
  normalise(extremes);
  return sorted;
}

/// Whether a mean of squared standard normal numbers is too large, at about the 4% level. The cube root of a
/// chi-squared variable is nearly normal (Wilson and Hilferty 1931).
bool exceeds_chance(double mean_square, double degrees) {
  constexpr double kStandardErrors = 1.8;
  const double variance = 2 / (9 * degrees);
  return std::cbrt(mean_square) > 1 - variance + (kStandardErrors * std::sqrt(variance));
}

/// A variable with one mode and no strong relation to any other.
struct Unlinked {
  Index variable = 0;

  // Its correlations with the others' ranks, as a chi-squared statistic and its degrees of freedom.
  double sum = 0;
  double count = 0;
};

std::vector<Unlinked> unlinked_variables(const Tiles& features, std::span<const FeatureSpan> variables) {
  const Index d = variables.back().last;
  const auto n = static_cast<double>(features.objects() - 1);
  Matrix<float> scores(2 * d, features.objects());
  std::vector<char> has_modes(d);
  parallel_for(d, [&](Index f) {
    has_modes[f] = has_valley(rank(features, f, scores.row(2 * f), scores.row((2 * f) + 1))) ? 1 : 0;
  });
  const Matrix<float> correlations = row_products(scores, scores);
  // Without dependence N r² is chi-squared with one degree of freedom, and there are some 2 d² of them.
  const double critical_value = 2 * std::log(40 * static_cast<double>(d * d));

  std::vector<Unlinked> unlinked;
  for (Index v = 0; v < std::ssize(variables); ++v) {
    const FeatureSpan variable = variables[v];
    // The features of one variable are far from independent, so they count half.
    const double weight = variable.last - variable.first > 1 ? 0.5 : 1;
    Unlinked own{v};
    bool is_linked = false;
    for (Index a = 2 * variable.first; a < 2 * variable.last; ++a) {
      is_linked |= has_modes[a / 2] != 0 && !variable.is_categorical;
      for (Index b = 0; b < 2 * d; ++b) {
        if (b / 2 >= variable.first && b / 2 < variable.last) continue;
        const double statistic = n * correlations(a, b) * correlations(a, b);
        is_linked |= statistic > critical_value;
        if (a % 2 != 0 || b % 2 != 0) continue;
        own.sum += weight * statistic;
        own.count += weight;
      }
    }
    if (!is_linked) unlinked.push_back(own);
  }
  return unlinked;
}

}  // namespace

std::vector<Index> noise_variables(const Tiles& features, std::span<const FeatureSpan> variables) {
  constexpr Index kMinRows = 40;  // With fewer the tests have no power.
  constexpr Index kMaxFeatures = 1000;
  constexpr Index kMaxFeaturesToSift = 200;
  constexpr Index kProbes = 64;
  if (variables.empty() || features.objects() < kMinRows || variables.back().last > kMaxFeatures) return {};
  const bool is_wide = variables.back().last > kMaxFeaturesToSift;
  // In most wide tables nearly every feature depends on some other, which a few features show at little cost.
  if (is_wide && std::ssize(variables) > kProbes &&
      2 * unlinked_variables(features, variables.first(kProbes)).size() < kProbes) {
    return {};
  }
  const std::vector<Unlinked> unlinked = unlinked_variables(features, variables);
  // Many weak correlations may count together. Most of these stand twice in the sums.
  double sum = 0;
  double count = 0;
  for (const Unlinked& one : unlinked) {
    sum += one.sum;
    count += one.count;
  }
  // Principal components are less correlated than independent features are, and that says nothing against them.
  constexpr double kMinCountToTell = 100;
  if (count >= kMinCountToTell && sum < 0.7 * count) return {};
  const double twice = static_cast<double>(unlinked.size()) / static_cast<double>(variables.size());
  const bool all_are_noise = count == 0 || !exceeds_chance(sum / count, count / (1 + twice));
  std::vector<Index> noise;
  for (const Unlinked& one : unlinked) {
    if (all_are_noise || (!is_wide && !exceeds_chance(one.sum / one.count, one.count))) noise.push_back(one.variable);
  }
  return noise;
}

}  // namespace coterie
