#pragma once

#include <vector>

#include "coterie/base/partition.h"
#include "coterie/base/random.h"
#include "coterie/ensemble/objects.h"

namespace coterie {

/// The training rows that a model's summaries are taken from: some thousands, so that the cost does not grow with the
/// table. Every cluster of at least three rows is among them, and no other.
struct TrainingSample {
  std::vector<Index> rows;  ///< Ascending.
  std::vector<Label> clusters;
  std::vector<Index> uniform;  ///< The positions of those that were drawn uniformly, and not to fill a small cluster.
  double share = 1;            ///< Of the table's rows.

  Objects objects;    ///< As `predict` would see them, which is without their rare categories.
  Objects completed;  ///< The same features, with the cluster's mean for each missing value.
  std::vector<bool> is_rare_feature;

  /// The partition has a cluster of at least three rows.
  [[nodiscard]] static TrainingSample draw(const Objects& all, const Partition& partition, Random random);
};

}  // namespace coterie
