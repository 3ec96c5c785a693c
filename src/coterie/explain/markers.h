#pragma once

#include <span>
#include <vector>

#include "coterie/base/partition.h"
#include "coterie/data/table.h"

namespace coterie {

/// How one numeric feature differs between a cluster and all the other clusters together. The clusters were made to
/// differ, so this describes them and tests nothing.
struct Marker {
  Index column = 0;

  /// The chance that an object of the cluster has a higher value than one outside it, with ties counting half: the
  /// Mann-Whitney U over the product of the two sizes.
  double auc = 0;

  double difference = 0;  ///< Of the means. On logarithms it is the log fold change.
  double share = 0;       ///< Of the cluster's objects, those with a value above 0: the cells that express a gene.
};

/// For each of the k clusters, the numeric features by falling AUC, and then by falling difference. Missing values and
/// objects without a label are left out, and so is a feature that has no value on one side. O(N log N) a feature.
[[nodiscard]] std::vector<std::vector<Marker>> markers_by_cluster(std::span<const Column> columns,
                                                                  std::span<const Label> labels, int k);

}  // namespace coterie
