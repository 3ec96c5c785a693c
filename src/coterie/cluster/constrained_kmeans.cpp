#include "coterie/cluster/constrained_kmeans.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/data/weights.h"

namespace coterie {
namespace {

void clear_tolls(Matrix<float>& centres) {
  for (Index c = 0; c < centres.rows(); ++c) centres.row(c).back() = 0;
}

/// The lightest cluster, and the weight that it lacks to reach the share.
std::pair<Label, double> shortfall_of(const KmeansResult& fit, std::span<const double> weights, double min_share) {
  std::vector<double> totals(fit.centres.rows());
  for (Index i = 0; i < std::ssize(fit.labels); ++i) totals[fit.labels[i]] += weight_of(weights, i);
  const auto lightest = std::ranges::min_element(totals);
  const double wanted = min_share * (1 - 1e-13) * std::accumulate(totals.begin(), totals.end(), 0.0);
  return {static_cast<Label>(lightest - totals.begin()), wanted - *lightest};
}

/// Centres by the lanes of the objects.
Matrix<float> squared_distances_to(const Matrix<float>& centres, const Tiles& data) {
  Matrix<float> distances(centres.rows(), data.lanes());
  for (Index t = 0; t < data.tiles(); ++t) {
    for (Index c = 0; c < centres.rows(); ++c) {
      float* sums = &distances(c, t * Tiles::kWidth);
      for (Index f = 0; f < data.features(); ++f) {
        const float* lanes = data.tile(t) + (f * Tiles::kWidth);
        const float centre = centres(c, f);
        for (Index lane = 0; lane < Tiles::kWidth; ++lane)
          sums[lane] += (lanes[lane] - centre) * (lanes[lane] - centre);
      }
    }
  }
  return distances;
}

/// An empty cluster keeps its centre.
void move_to_means(KmeansResult& fit, const Tiles& data) {
  Matrix<double> sums(fit.centres.rows(), data.features());
  std::vector<double> counts(fit.centres.rows());
  for (Index i = 0; i < data.objects(); ++i) {
    ++counts[fit.labels[i]];
    for (Index f = 0; f < data.features(); ++f) sums(fit.labels[i], f) += data(i, f);
  }
  for (Index c = 0; c < sums.rows(); ++c) {
    for (Index f = 0; f < sums.columns() && counts[c] > 0; ++f)
      fit.centres(c, f) = static_cast<float>(sums(c, f) / counts[c]);
  }
}

}  // namespace

void set_tolls(KmeansResult& fit, const Tiles& data, std::span<const double> weights, double min_share) {
  constexpr Index kStepsPerCluster = 10;
  constexpr double kRounding = 1e-4;  // More than float32 loses in a squared distance of standardised features.
  clear_tolls(fit.centres);
  fit.labels = nearest_centres(data, fit.centres);
  if (shortfall_of(fit, weights, min_share).second <= 0) return;

  const Matrix<float> distances = squared_distances_to(fit.centres, data);
  std::vector<double> rebates(fit.centres.rows());
  const auto cost = [&](Index i, Label c) { return distances(c, i) - rebates[c]; };
  // Each step raises the lightest cluster's rebate just enough to win the weight that it lacks.
  for (Index step = 0; step < kStepsPerCluster * fit.centres.rows(); ++step) {
    const std::pair<Label, double> shortfall = shortfall_of(fit, weights, min_share);
    const Label c = shortfall.first;
    if (shortfall.second <= 0) break;
    std::vector<std::pair<double, Index>> margins;
    for (Index i = 0; i < data.objects(); ++i) {
      if (fit.labels[i] != c) margins.emplace_back(cost(i, c) - cost(i, fit.labels[i]), i);
    }
    std::ranges::make_heap(margins, std::greater());
    double margin = 0;
    for (double won = 0; won < shortfall.second && !margins.empty(); margins.pop_back()) {
      std::ranges::pop_heap(margins, std::greater());
      margin = margins.back().first;
      won += weight_of(weights, margins.back().second);
    }
    rebates[c] += margin + (kRounding * (1 + margin));
    for (Index i = 0; i < data.objects(); ++i) {
      if (cost(i, c) < cost(i, fit.labels[i])) fit.labels[i] = c;
    }
  }
  const double full_toll = std::ranges::max(rebates);
  for (Index c = 0; c < fit.centres.rows(); ++c)
    fit.centres.row(c).back() = static_cast<float>(std::sqrt(full_toll - rebates[c]));
  fit.labels = nearest_centres(data, fit.centres);
}

KmeansResult constrained_lloyd(const Tiles& data, Matrix<float> centres, double min_share, int max_rounds) {
  constexpr int kMaxRoundsWithTolls = 20;
  clear_tolls(centres);
  KmeansResult fit = lloyd(data, std::move(centres), max_rounds);
  if (shortfall_of(fit, {}, min_share).second <= 0) return fit;
  set_tolls(fit, data, {}, min_share);
  for (int round = 0; round < std::min(max_rounds, kMaxRoundsWithTolls); ++round) {
    check_cancelled();
    const std::vector<Label> before = fit.labels;
    move_to_means(fit, data);
    set_tolls(fit, data, {}, min_share);
    if (fit.labels == before) break;
  }
  return fit;
}

double inertia_without_tolls(const Tiles& data, KmeansResult fit) {
  clear_tolls(fit.centres);
  return inertia(data, fit);
}

}  // namespace coterie
