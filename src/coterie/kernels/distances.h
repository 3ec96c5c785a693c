#pragma once

#include "coterie/base/index.h"
#include "coterie/kernels/dispatch.h"
#include "coterie/kernels/terms.h"

namespace coterie::kernels {

/// Points lie in tiles of this many, within which each coordinate's values are adjacent.
inline constexpr Index kPointTile = 32;

/// Some points of one tile, against whole tiles of others.
struct PointBlock {
  const double* from;  ///< The first point's first coordinate.
  Index count;
  const double* to;
  Index tiles;
  Index coordinates;
  double* out;  ///< `count` rows of `tiles * kPointTile` values, `stride` apart.
  Index stride;
};

enum class Norm : std::uint8_t { manhattan, euclidean, half_squared };

/// From the differences themselves, so that equal points are at exactly 0 and an offset loses nothing.
COTERIE_KERNEL(void, point_distances, Norm norm, const PointBlock& block);

/// The dot products, which take half the steps of the differences.
COTERIE_KERNEL(void, point_products, const PointBlock& block);

/// How one coordinate enters a sum: its term is min(`factor` |difference|, `cap`). The numbers of two categories differ
/// by 1 or more, so a cap of `factor` makes the term of a mismatch.
struct CoordinateTerm {
  double factor;
  double cap;
  double count;  ///< Its part in the variables used.
};

/// (Σ term^order * total / Σ count)^(1 / order) over the coordinates that both points have, for an order of 1 or 2.
/// NaN if there is none. `may_be_missing` can be false only if no coordinate is NaN.
COTERIE_KERNEL(void, capped_distances, const PointBlock& block, const CoordinateTerm* terms, double total, int order,
               bool may_be_missing);

// The arrays below are padded to whole cache lines, and the padding is overwritten.

/// One interval against a column of them. NaN is missing.
struct IntervalRow {
  double lower;
  double upper;
  const double* lowers;
  const double* uppers;
  Index size;
};

/// NaN where the interval of the column is missing. `per_range` is 1 / R, for Gowda and Diday's position.
COTERIE_KERNEL(void, interval_terms, Term term, const IntervalRow& row, double gamma, double per_range, double* terms);

/// Multiplies the running products by each size times `factor`, except where the interval is missing.
COTERIE_KERNEL(void, multiply_overlaps, const IntervalRow& row, double factor, const Overlap<double*>& products);

/// Where a term is not NaN, adds (factor * term)^order to its sum and `count` to its count.
COTERIE_KERNEL(void, add_powers, const double* terms, Index size, double factor, double order, double count,
               double* sums, double* counts);

/// Replaces each sum by (sum * total / count)^(1 / order), which is NaN if nothing was counted.
COTERIE_KERNEL(void, take_roots, double* sums, const double* counts, Index size, double total, double order);

}  // namespace coterie::kernels
