#pragma once

#include <span>

#include "coterie/base/matrix.h"
#include "coterie/base/sparse_rows.h"

namespace coterie {

/// The leading right singular vectors of A - 1 m', as columns, by falling singular value. `means` is m: either A's
/// column means, which gives the principal axes, or all 0. The centred matrix is never formed.
///
/// Vectors beyond the rank are left out, but there is always one. The entry of largest magnitude in each is positive.
/// They come from a fixed number of steps of subspace iteration on the smaller of A'A and AA', so those whose values
/// stand clear of the rest are accurate, and the others are some directions of nearly as much variance.
/// The time is O(count (entries + count min(rows, columns))), and the answer is the same on any number of threads.
[[nodiscard]] Matrix<float> right_singular_vectors(SparseRows a, std::span<const double> means, Index count);

}  // namespace coterie
