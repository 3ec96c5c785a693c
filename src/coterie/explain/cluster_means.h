#pragma once

#include <optional>

#include "coterie/base/partition.h"
#include "coterie/data/table.h"

namespace coterie {

/// The weighted mean of each feature in each cluster, as clusters by features, in the table's own units, and in a last
/// row its mean over them all. It is NaN where a cluster has no value. There is none unless the table has features and
/// they are all numeric.
[[nodiscard]] std::optional<Matrix<double>> cluster_means(const Table& table, const Partition& partition,
                                                          std::span<const double> weights);

}  // namespace coterie
