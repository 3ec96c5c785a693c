#pragma once

#include <vector>

#include "coterie/base/partition.h"
#include "coterie/data/table.h"

namespace coterie {

/// The `count` sparse features that differ most between the clusters, as ordinary columns, so that they can be
/// profiled. They are ranked by eta squared of log(1 + |x|). O(entries + k features).
[[nodiscard]] std::vector<Column> marker_columns(const SparseFeatures& features, const Partition& partition,
                                                 Index count = 40);

}  // namespace coterie
