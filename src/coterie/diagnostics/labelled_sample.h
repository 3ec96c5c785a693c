#pragma once

#include <functional>
#include <vector>

#include "coterie/base/partition.h"

namespace coterie {

/// From this runs statistic, correlation or adjusted Rand index on, something nearly equals the clusters. About one
/// object in twenty may differ.
inline constexpr double kNearlyEqual = 0.8;

/// At most a thousand of the objects that have a cluster, in random order.
struct LabelledSample {
  std::vector<Index> rows;
  std::vector<Label> labels;
  int k;

  explicit LabelledSample(const Partition& partition);
};

/// How far a number tells the clusters: with the objects sorted by it, 1 minus the changes of cluster between
/// neighbours over those expected by chance (the runs of Wald and Wolfowitz). It suits categories as well as numbers.
/// `key` takes a position in the sample. The result is 0 if most keys are NaN.
[[nodiscard]] double runs_statistic(const LabelledSample& sample, const std::function<double(Index)>& key);

}  // namespace coterie
