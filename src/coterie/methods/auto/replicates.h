#pragma once

#include <vector>

#include "coterie/base/tiles.h"

namespace coterie {

/// If nearly all the rows come in small tight sets, as repeated measurements of one object do: the first row of each
/// row's set. Otherwise nothing. A row of a set is at most half as far from the others as from any row outside it.
[[nodiscard]] std::vector<Index> replicate_sets(const Tiles& features);

}  // namespace coterie
