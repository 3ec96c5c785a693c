#pragma once

#include <span>

#include "coterie/base/random.h"
#include "coterie/base/tiles.h"

namespace coterie {

// Quick measures of clustering tendency; higher means more clustered. None means much alone: they serve to compare a
// table with random reference tables. The tiles hold centred features whose variances sum to 1.

/// Minus the logarithm of the share of the variance that k-means leaves within k clusters, as in the gap statistic
/// (Tibshirani, Walther and Hastie 2001). It sees compact groups.
[[nodiscard]] double compactness(const Tiles& data, int k, const Random& random);

/// Means over at most 200 objects, or 64 in many dimensions, and the two nearest neighbours of each.
struct Neighbourhood {
  /// Minus the logarithm of the squared distance to the second. It sees thin rings, and very many small groups.
  double closeness = 0;

  /// Minus the cosine of the angle between the two: 1 for points along a curve, such as a spiral, however far apart
  /// they are, and about 0 for scattered points.
  double straightness = 0;
};

[[nodiscard]] Neighbourhood neighbourhood(const Tiles& data);

/// Minus the logarithm of the share of one feature's variance that its best cut leaves within the two parts. Each part
/// holds at least three objects and a sixth of all, so that an outlier makes no split.
[[nodiscard]] double split_in_two(std::span<const float> values);

inline constexpr int kValleyBins = 48;

/// How far a histogram of one feature dips between two peaks, at the best of three bin widths. Counts are taken by
/// their roots, which have one standard error whatever their size. NaN is left out. It sees groups that stand apart
/// in one feature among many.
[[nodiscard]] double valley_depth(std::span<const float> values);

}  // namespace coterie
