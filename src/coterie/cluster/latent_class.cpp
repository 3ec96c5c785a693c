#include "coterie/cluster/latent_class.h"

#include <algorithm>
#include <cmath>

namespace coterie {
namespace {

/// Each class has a prior worth so many objects of the whole table, so that no probability or variance becomes 0.
constexpr double kPriorObjects = 2;

/// A class's variance is at least this fraction of the table's, or a class would form around any common value.
constexpr double kMinVarianceFraction = 0.02;

/// The sums of one class and of the whole table, as fit_linear_mixture lays them out.
struct ClassSums {
  std::span<const double> own;
  std::span<const double> all;

  [[nodiscard]] double mean(Index f) const {
    return (own[f + 1] + (kPriorObjects * table_mean(f))) / (own[0] + kPriorObjects);
  }
  [[nodiscard]] double table_mean(Index f) const { return all[f + 1] / all[0]; }
};

/// Sets the variable's weights, and returns its part of the intercept. Rows that are high in no feature have a level
/// of their own.
double fit_multinomial(const ClassSums& sums, FeatureSpan variable, const Indicators& indicators,
                       std::span<float> weights) {
  constexpr double kMinProbability = 1e-5;
  const auto step = [&](Index f) { return static_cast<double>(indicators.high[f]) - indicators.low[f]; };
  const auto probability = [&](Index f) { return step(f) > 0 ? (sums.mean(f) - indicators.low[f]) / step(f) : 0; };
  double none = 1;
  for (Index f = variable.first; f < variable.last; ++f) none -= probability(f);
  const double log_none = std::log(std::max(none, kMinProbability));
  double intercept = log_none;
  for (Index f = variable.first; f < variable.last; ++f) {
    if (step(f) == 0) continue;
    weights[f] = static_cast<float>((std::log(std::max(probability(f), kMinProbability)) - log_none) / step(f));
    intercept -= static_cast<double>(weights[f]) * indicators.low[f];
  }
  return intercept;
}

double fit_normal(const ClassSums& sums, Index f, std::span<float> weights) {
  const Index square = f + (std::ssize(weights) / 2);
  const double mean = sums.mean(f);
  const double table_variance = sums.table_mean(square) - (sums.table_mean(f) * sums.table_mean(f));
  const double variance = std::max({sums.mean(square) - (mean * mean), kMinVarianceFraction * table_variance, 1e-20});
  weights[f] = static_cast<float>(mean / variance);
  weights[square] = static_cast<float>(-0.5 / variance);
  return -0.5 * ((mean * mean / variance) + std::log(variance));
}

}  // namespace

Tiles with_squares(const Tiles& data) {
  const Index size = data.features() * Tiles::kWidth;
  Tiles squared = Tiles::uninitialised(data.objects(), 2 * data.features());
  for (Index t = 0; t < data.tiles(); ++t) {
    std::copy_n(data.tile(t), size, squared.tile(t));
    std::transform(data.tile(t), data.tile(t) + size, squared.tile(t) + size, [](float x) { return x * x; });
  }
  return squared;
}

LinearMixture fit_latent_classes(const Tiles& squared, const Indicators& indicators, std::span<const Label> start,
                                 int k, int max_iterations) {
  return fit_linear_mixture(squared, start, k, max_iterations, [&](const Matrix<double>& sums) {
    std::vector<double> all(sums.columns());
    for (Index c = 0; c < k; ++c) std::ranges::transform(all, sums.row(c), all.begin(), std::plus());
    LinearMixture mixture{{k, squared.features()}, std::vector<float>(k)};
    for (Index c = 0; c < k; ++c) {
      const ClassSums own{sums.row(c), all};
      double intercept = std::log(std::max(sums(c, 0), 1e-9));
      for (const FeatureSpan variable : indicators.variables) {
        intercept += variable.is_categorical ? fit_multinomial(own, variable, indicators, mixture.weights.row(c))
                                             : fit_normal(own, variable.first, mixture.weights.row(c));
      }
      mixture.intercepts[c] = static_cast<float>(intercept);
    }
    return mixture;
  });
}

}  // namespace coterie
