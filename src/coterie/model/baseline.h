#pragma once

#include <vector>

#include "coterie/base/partition.h"
#include "coterie/base/tiles.h"

namespace coterie {

/// About this share of fresh rows is novel, at most.
inline constexpr double kExpectedNovelShare = 0.02;

/// How many of a table's rows lie where. Two tallies with the same cuts show how two tables differ.
struct Tally {
  Index objects = 0;           ///< Those whose features were counted.
  std::vector<Index> missing;  ///< For each feature.
  std::vector<Index> above;    ///< For each cut.

  void add(const Tally& other);
};

/// What the training table was like, for new tables to be compared with. A model of format 1 or 2 has no objects here.
struct Baseline {
  /// Some quantiles of each feature, rising. Each lies between two values, with at least five rows on either side.
  std::vector<float> cuts;
  std::vector<Index> first_cuts;  ///< Where each feature's cuts start, and where the last one's end.
  Tally sample;

  std::vector<Index> cluster_sizes;
  Index outliers = 0;
  bool has_structure = false;  ///< Whether the test for structure found clusters.

  /// The cuts and the tally of a uniform sample. Components get only their median: they were chosen to spread the
  /// training rows, so fresh rows spread less along them.
  [[nodiscard]] static Baseline of(const Tiles& sample, bool are_components);

  [[nodiscard]] Tally count(const Tiles& features) const;

  /// Whether this, as read from a file, suits so many features and clusters.
  [[nodiscard]] bool fits(Index features, int k) const;
};

}  // namespace coterie
