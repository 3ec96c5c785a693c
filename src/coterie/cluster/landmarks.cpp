#include "coterie/cluster/landmarks.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "coterie/cluster/kmeans.h"
#include "coterie/cluster/neighbours.h"
#include "coterie/numeric/lists.h"

namespace coterie {
namespace {

/// Turns rising squared distances into shares that sum to 1, of which none is 0.
void distances_to_shares(std::span<float> values, float width) {
  constexpr float kSteepest = -12;
  float mean = 0;
  for (const float square : values) mean += std::sqrt(square) / static_cast<float>(values.size());
  const float least = values.front();
  const float scale = (2 * width * mean * mean) + std::numeric_limits<float>::min();
  float total = 0;
  for (float& value : values) total += value = std::exp(std::max(kSteepest, (least - value) / scale));
  for (float& value : values) value /= total;
}

}  // namespace

Index landmark_count(Index objects, int k, Random& random) {
  constexpr Index kMaxLandmarks = 800;
  const double share = std::min(1.0, random.uniform(0.35, 1.3));
  const auto count = static_cast<Index>(share * static_cast<double>(std::min(objects, kMaxLandmarks)));
  return std::min(objects, std::max(count, Index{2} * k));
}

Landmarks draw_landmarks(const Tiles& data, Index count, Random& random) {
  const int rounds = count < data.objects() ? 2 : 0;
  const KmeansResult fit = lloyd(data, data.rows(random.sample(data.objects(), count)), rounds);
  std::vector<Index> sizes(fit.centres.rows());
  for (const Label label : fit.labels) ++sizes[label];
  std::vector<float> values;
  for (Index p = 0; p < std::ssize(sizes); ++p) {
    if (sizes[p] > 0) values.insert(values.end(), fit.centres.row(p).begin(), fit.centres.row(p).end());
  }
  std::erase(sizes, 0);
  return {{std::ssize(sizes), data.features(), std::move(values)}, std::move(sizes)};
}

SparseMatrix landmark_links(const Tiles& data, const Landmarks& landmarks, const LinkOptions& options) {
  auto [nearest, shares] = nearest_points(data, Tiles(landmarks.points), options.reach);
  for (Index i = 0; i < data.objects(); ++i) distances_to_shares(shares.row(i), static_cast<float>(options.width));
  const Lists entries = Lists::by_group(nearest.values(), landmarks.points.rows());
  const auto reach = static_cast<std::int32_t>(nearest.columns());
  SparseMatrix links;
  SparseSums sums(entries.size());
  for (Index landmark = 0; landmark < entries.size(); ++landmark) {
    for (const std::int32_t entry : entries[landmark]) {
      const Index i = entry / reach;
      for (Index b = 0; b < reach; ++b) sums.add(nearest(i, b), shares.values()[entry] * shares(i, b));
    }
    sums.drain([&](Label other, double sum) { links.add(other, sum); });
    links.end_row();
  }
  return links;
}

}  // namespace coterie
