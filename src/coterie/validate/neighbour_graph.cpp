#include "coterie/validate/neighbour_graph.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_set>

#include "coterie/cluster/landmarks.h"

namespace coterie {
namespace {

/// Added to every weight and size, so that a sparse region counts for more the more objects it parts.
constexpr double kPrior = 0.1;

std::vector<Index> first_copies(const Tiles& data) {
  std::unordered_set<std::uint64_t> seen;
  std::vector<Index> firsts;
  for (Index i = 0; i < data.objects(); ++i) {
    std::uint64_t hash = 0;
    for (Index f = 0; f < data.features(); ++f) hash = Random::mix(hash + 1 + std::bit_cast<std::uint32_t>(data(i, f)));
    if (seen.insert(hash).second) firsts.push_back(i);
  }
  return firsts;
}

}  // namespace

NeighbourGraph::NeighbourGraph(const Tiles& data) : objects_(first_copies(data)) {
  constexpr double kFading = 0.7;
  const Index n = std::ssize(objects_);
  const Index count = std::min(std::clamp<Index>(n / 5, 3, 16), n - 1);
  const Tiles distinct = data.select(objects_);
  // Each object is its own nearest.
  const Matrix<Label> nearest = nearest_points(distinct, distinct, count + 1).points;
  neighbours_ = {n, count};
  weights_ = {n, count};
  double total = 0;
  for (Index i = 0; i < n; ++i) {
    for (Index rank = 0; rank < count; ++rank) {
      const Label other = nearest(i, rank + 1);
      const std::span<const Label> others = nearest.row(other).subspan(1);
      const Index back = std::find(others.begin(), others.end(), i) - others.begin();
      neighbours_(i, rank) = static_cast<Label>(objects_[other]);
      total += weights_(i, rank) =
          static_cast<float>(std::pow(kFading, back < count ? std::max(rank, back) : 2 * count));
    }
  }
  for (float& weight : weights_.values()) weight *= static_cast<float>(static_cast<double>(n) / total);
}

double NeighbourGraph::cut(std::span<const Label> labels, int k) const {
  std::vector<double> leaving(k, kPrior);
  std::vector<double> sizes(k, kPrior);
  for (Index i = 0; i < neighbours_.rows(); ++i) {
    const Label own = labels[objects_[i]];
    ++sizes[own];
    float weight = 0;
    for (Index a = 0; a < neighbours_.columns(); ++a) {
      weight += weights_(i, a) * static_cast<float>(labels[neighbours_(i, a)] != own);
    }
    leaving[own] += weight;
  }
  double sum = 0;
  for (Label c = 0; c < k; ++c) sum += leaving[c] / sizes[c];
  return sum / k;
}

double NeighbourGraph::densest_border(std::span<const Label> labels, int k) const {
  Matrix<double> sent(k, k, kPrior);
  std::vector<double> sizes(k);
  for (Index i = 0; i < neighbours_.rows(); ++i) {
    const Label own = labels[objects_[i]];
    ++sizes[own];
    for (Index a = 0; a < neighbours_.columns(); ++a) sent(own, labels[neighbours_(i, a)]) += weights_(i, a);
  }
  double densest = 0;
  for (Label c = 0; c < k; ++c) {
    sent(c, c) = 0;
    densest = std::max(densest, *std::ranges::max_element(sent.row(c)) / (sizes[c] + kPrior));
  }
  return densest;
}

}  // namespace coterie
