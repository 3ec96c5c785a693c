#pragma once

#include <optional>

#include "coterie/base/partition.h"
#include "coterie/data/table.h"

namespace coterie {

/// The mean of each feature in each cluster, as clusters by features, in the table's own units. It is NaN where a
/// cluster has no value. There is none unless the table has features and they are all numeric.
[[nodiscard]] std::optional<Matrix<double>> cluster_means(const Table& table, const Partition& partition);

}  // namespace coterie
