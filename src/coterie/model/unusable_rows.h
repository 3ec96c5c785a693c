#pragma once

#include <vector>

#include "coterie/transform/chain.h"

namespace coterie {

/// The rows, ascending, that the preprocessing would refuse, such as one with a negative number under a logarithm.
/// A warning names the first such cell. `table` has the columns that the preprocessing takes.
[[nodiscard]] std::vector<Index> untransformable_rows(const Chain& chain, const Table& table, Remarks& remarks);

}  // namespace coterie
