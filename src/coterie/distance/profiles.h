#pragma once

#include <span>

#include "coterie/base/tiles.h"
#include "coterie/data/table.h"

namespace coterie {

/// These rows of a numeric table, each centred and scaled to unit length, so that the squared distance between two
/// is 2 (1 - r). With `ranked`, r is Spearman's. No `columns` stand for all. A missing value gets its row's mean.
[[nodiscard]] Tiles profiles(const Table& table, std::span<const Index> rows, std::span<const Index> columns,
                             bool ranked);

}  // namespace coterie
