#pragma once

#include <vector>

#include "coterie/numeric/sparse.h"

namespace coterie {

/// The one-to-one pairing of rows with columns whose entries have the greatest sum: for each row its column, or -1.
/// The entries are positive, and a row is never paired where it has none. Shortest augmenting paths by Dijkstra's
/// algorithm, in memory linear in the entries.
[[nodiscard]] std::vector<Index> best_sparse_assignment(const SparseMatrix& gains, Index columns);

}  // namespace coterie
