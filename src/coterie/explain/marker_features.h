#pragma once

#include <span>
#include <vector>

#include "coterie/base/partition.h"
#include "coterie/data/table.h"

namespace coterie {

/// The sparse features, in their order, that are among the `each` highest in some cluster against the rest, by the
/// difference of the means over the root of the two variances. Every row has one of the k labels, and every label a
/// row. O(entries + k features).
[[nodiscard]] std::vector<Index> marker_features(const SparseRows& matrix, std::span<const Label> labels, int k,
                                                 Index each);

}  // namespace coterie
