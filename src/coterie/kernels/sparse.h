#pragma once

#include "coterie/base/panel.h"
#include "coterie/base/sparse_rows.h"
#include "coterie/kernels/dispatch.h"

namespace coterie::kernels {

// A is the rows `begin`..`end` of a sparse matrix, and row 0 of Y belongs to row `begin`. All panels are equally wide.

/// Y = A X, less the one row of `offset` in every row.
COTERIE_KERNEL(void, sparse_times, const SparseRows& a, Index begin, Index end, const Panel<float>& x,
               const Panel<float>& offset, Panel<float>& y);

/// Z += A' Y.
COTERIE_KERNEL(void, add_sparse_transposed_times, const SparseRows& a, Index begin, Index end, const Panel<float>& y,
               Panel<float>& z);

}  // namespace coterie::kernels
