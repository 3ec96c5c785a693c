#pragma once

#include <span>

#include "coterie/base/index.h"

namespace coterie {

/// The position of entry (i, j), j <= i, in a lower triangle stored row by row. A triangle of d rows has
/// `in_triangle(d, 0)` entries.
constexpr Index in_triangle(Index i, Index j) { return (i * (i + 1) / 2) + j; }

/// Replaces the lower triangle of a d x d covariance by that of W, the inverse of its Cholesky factor, so that W x has
/// unit covariance. Returns log det W. No pivot may fall below `min_pivot`, where rounding might otherwise take it.
double invert_cholesky(std::span<double> triangle, Index d, double min_pivot);

}  // namespace coterie
