#pragma once

#include <span>
#include <vector>

#include "coterie/base/partition.h"

namespace coterie {

/// Some objects of every cluster, weighted so that they stand for all the objects that have a cluster.
struct StratifiedSample {
  std::vector<Index> rows;                   ///< In the table, cluster by cluster.
  std::vector<std::vector<Index>> clusters;  ///< The positions in `rows` of each cluster's objects.
  std::vector<Label> labels;
  std::vector<double> weights;

  /// At most `each` objects a cluster, always the same ones. `row_weights` may be empty.
  StratifiedSample(const Partition& partition, std::span<const double> row_weights, Index each);
};

}  // namespace coterie
