#pragma once

#include <vector>

#include "coterie/base/partition.h"
#include "coterie/data/table.h"

namespace coterie {

/// The `count` sparse features that differ most between the clusters, in their order. They are ranked by eta squared of
/// log(1 + |x|). O(entries + k features).
[[nodiscard]] std::vector<Index> marker_features(const SparseRows& matrix, const Partition& partition, Index count);

}  // namespace coterie
