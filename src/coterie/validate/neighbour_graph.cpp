#include "coterie/validate/neighbour_graph.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "coterie/cluster/leiden.h"
#include "coterie/cluster/neighbours.h"

namespace coterie {
namespace {

/// Added to every weight and size, so that a border without links counts for more the more objects it parts.
constexpr double kPrior = 0.1;

std::vector<Index> first_copies(const Tiles& data) {
  std::unordered_set<std::uint64_t> seen;
  std::vector<Index> firsts;
  for (Index i = 0; i < data.objects(); ++i) {
    std::uint64_t hash = 0;
    for (Index f = 0; f < data.features(); ++f) hash = Random::extended(hash, std::bit_cast<std::uint32_t>(data(i, f)));
    if (seen.insert(hash).second) firsts.push_back(i);
  }
  return firsts;
}

}  // namespace

NeighbourGraph::NeighbourGraph(const Tiles& data) : distinct_(first_copies(data)) {
  constexpr double kFading = 0.7;
  const Index n = std::ssize(distinct_);
  const Index count = std::min(std::clamp<Index>(n / 5, 3, 16), n - 1);
  // Each object is its own nearest.
  nearest_ = approximate_neighbours(data.select(distinct_), count + 1);
  double total = 0;
  for (Index i = 0; i < n; ++i) {
    for (Index rank = 0; rank < count; ++rank) {
      const Label other = nearest_(i, rank + 1);
      if (other <= i) continue;
      const std::span<const Label> others = nearest_.row(other).subspan(1);
      const Index back = std::find(others.begin(), others.end(), i) - others.begin();
      if (back == count) continue;
      links_.push_back({static_cast<Label>(distinct_[i]), static_cast<Label>(distinct_[other]),
                        static_cast<float>(std::pow(kFading, std::max(rank, back)))});
      total += 2 * links_.back().weight;
    }
  }
  degrees_.assign(data.objects(), 1);
  for (const Index object : distinct_) degrees_[object] = 0;
  for (Link& link : links_) {
    link.weight *= static_cast<float>(static_cast<double>(n) / total);
    degrees_[link.a] += link.weight;
    degrees_[link.b] += link.weight;
  }
}

GraphCut NeighbourGraph::cut(std::span<const Label> labels, int k) const {
  constexpr double kLooseDegree = 0.4;
  Matrix<float> between(k, k);
  // The links that are cut are listed first, without a branch.
  constexpr std::size_t kAtOnce = 256;
  std::array<const Link*, kAtOnce> listed;
  for (std::size_t first = 0; first < links_.size(); first += kAtOnce) {
    std::size_t count = 0;
    for (const Link& link : std::span(links_).subspan(first, std::min(kAtOnce, links_.size() - first))) {
      listed[count] = &link;
      count += labels[link.a] != labels[link.b] ? 1 : 0;
    }
    for (const Link* link : std::span(listed).first(count)) {
      between(labels[link->a], labels[link->b]) += link->weight;
      between(labels[link->b], labels[link->a]) += link->weight;
    }
  }
  std::vector<Index> sizes(k);
  std::vector<float> degrees(k);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    ++sizes[labels[i]];
    degrees[labels[i]] += degrees_[i];
  }
  GraphCut cut;
  for (Label c = 0; c < k; ++c) {
    const double size = static_cast<double>(sizes[c]) + kPrior;
    cut.mean += std::accumulate(between.row(c).begin(), between.row(c).end(), kPrior) / size / k;
    cut.loose += degrees[c] < kLooseDegree * size ? 1.0 / k : 0;
    cut.worst = std::max(cut.worst, (std::ranges::max(between.row(c)) + kPrior) / size);
  }
  return cut;
}

double NeighbourGraph::modularity(std::span<const Label> labels, int k) const {
  if (nearest_.columns() < 2) return 0;
  const auto objects = static_cast<double>(nearest_.rows());
  std::vector<double> shares(k);
  double within = 0;
  for (Index i = 0; i < nearest_.rows(); ++i) {
    const Label own = labels[distinct_[i]];
    shares[own] += 1 / objects;
    for (const Label other : nearest_.row(i).subspan(1)) within += labels[distinct_[other]] == own ? 1 : 0;
  }
  return (within / objects / static_cast<double>(nearest_.columns() - 1)) -
         std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0);
}

int NeighbourGraph::communities(const Random& random) const {
  return nearest_.rows() < 2 ? 1 : leiden(shared_neighbour_graph(nearest_), 1, random).k();
}

std::vector<std::vector<Index>> NeighbourGraph::rare_groups(const Random& random) const {
  constexpr Index kNearest = 9;  // With the object itself.
  constexpr Index kRarity = 20;
  if (nearest_.rows() < kRarity * kNearest) return {};
  const Partition communities = leiden(shared_neighbour_graph(nearest_), 1, random);
  std::vector<std::vector<Index>> groups(communities.k());
  std::vector<Index> enclosed(communities.k());
  for (Index i = 0; i < nearest_.rows(); ++i) {
    const auto is_inside = [&](Label other) { return communities[other] == communities[i]; };
    groups[communities[i]].push_back(distinct_[i]);
    enclosed[communities[i]] += std::ranges::all_of(nearest_.row(i).first(kNearest), is_inside) ? 1 : 0;
  }
  std::vector<std::vector<Index>> rare;
  for (Label c = 0; c < communities.k(); ++c) {
    const Index size = std::ssize(groups[c]);
    if (kRarity * size <= nearest_.rows() && 4 * enclosed[c] >= 3 * size) rare.push_back(std::move(groups[c]));
  }
  return rare;
}

}  // namespace coterie
