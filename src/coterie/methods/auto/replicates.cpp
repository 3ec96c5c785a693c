#include "coterie/methods/auto/replicates.h"

#include <algorithm>

#include "coterie/base/random.h"
#include "coterie/cluster/neighbours.h"
#include "coterie/methods/auto/tuning.h"

namespace coterie {
namespace {

/// For each of some rows, those that come before the widest gap in its distances, ascending; none if it is narrow.
std::vector<std::vector<Label>> tight_sets(const Tiles& some, const Tiles& all) {
  constexpr float kMinSquaredRatio = 4;
  const Neighbours near = nearest_points(some, all, kTuning.max_replicates + 1);
  std::vector<std::vector<Label>> sets(some.objects());
  for (Index i = 0; i < some.objects(); ++i) {
    const std::span<const float> squares = near.squared_distances.row(i);
    float widest = kMinSquaredRatio;
    // Rows that are equal, up to rounding, may be so by chance.
    const float equal = 1e-5F * squares.back();
    for (Index size = 2; size < std::ssize(squares); ++size) {
      if (squares[size - 1] <= equal || squares[size] < widest * squares[size - 1]) continue;
      widest = squares[size] / squares[size - 1];
      sets[i].assign(near.points.row(i).begin(), near.points.row(i).begin() + size);
    }
    std::ranges::sort(sets[i]);
  }
  return sets;
}

}  // namespace

std::vector<Index> replicate_sets(const Tiles& features) {
  constexpr Index kProbes = 32;
  constexpr Index kMinFeatures = 3;  // On a line or in a plane, chance makes many tight pairs.
  constexpr double kMinShare = 0.9;
  const Index n = features.objects();
  if (features.features() < kMinFeatures || n < 2 * kTuning.min_replicate_sets) return {};
  const auto probes = tight_sets(features.select(iota(std::min(n, kProbes))), features);
  if (3 * std::ranges::count_if(probes, &std::vector<Label>::empty) > std::ssize(probes)) return {};

  const auto sets = tight_sets(features, features);
  std::vector<Index> firsts = iota(n);
  Index in_sets = 0;
  Index count = 0;
  for (Index i = 0; i < n; ++i) {
    if (sets[i].empty() || std::ranges::any_of(sets[i], [&](Label other) { return sets[other] != sets[i]; })) continue;
    firsts[i] = sets[i].front();
    ++in_sets;
    count += firsts[i] == i ? 1 : 0;
  }
  const bool found = static_cast<double>(in_sets) >= kMinShare * static_cast<double>(n);
  return found && count >= kTuning.min_replicate_sets ? firsts : std::vector<Index>();
}

}  // namespace coterie
