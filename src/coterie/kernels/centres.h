#pragma once

#include <span>

#include "coterie/base/matrix.h"
#include "coterie/base/partition.h"
#include "coterie/base/tiles.h"
#include "coterie/kernels/dispatch.h"

namespace coterie::kernels {

// `centres` has a row for each centre, and `half_norms` holds |c|²/2 for each. The nearest centre is the one of
// least |c|²/2 - x·c, the first on a tie. Arrays by object have `data.lanes()` entries.

/// Writes the nearest centre of each object in the tiles `begin`..`end`.
COTERIE_KERNEL(void, nearest_centres, const Tiles& data, Index begin, Index end, const Matrix<float>& centres,
               const float* half_norms, Label* labels);

/// The assignment step of Lloyd's algorithm. An object whose nearest centre is not its label is relabelled, and
/// moved between the clusters' `sums` (k rows of features) and `sizes`; kNoLabel is in no cluster yet.
/// Returns how many moved.
COTERIE_KERNEL(Index, reassign, const Tiles& data, const Matrix<float>& centres, const float* half_norms, Label* labels,
               Matrix<double>& sums, Index* sizes);

/// The update step: each cluster that has objects gets their mean as its centre.
COTERIE_KERNEL(void, move_centres, const Matrix<double>& sums, const Index* sizes, Matrix<float>& centres,
               float* half_norms);

/// The sum of |x - c|² over the objects and their centres. Here `labels` needs only `data.objects()` entries.
COTERIE_KERNEL(double, inertia, const Tiles& data, const Matrix<float>& centres, const Label* labels);

/// Writes |x - point|² for each object, from the differences, so that equal objects get exactly 0.
COTERIE_KERNEL(void, squared_distances, const Tiles& data, const float* point, float* distances);

/// Writes the lesser of `before` and `offered` for each lane, and the sum of those in each tile.
COTERIE_KERNEL(void, keep_nearer, std::span<const float> before, const float* offered, float* nearer,
               double* tile_sums);

/// `squared_distances` for four points at once, which follow each other in `points`. The distances to point p start at
/// `distances + p * data.lanes()`.
COTERIE_KERNEL(void, squared_distances_to_four, const Tiles& data, const float* points, float* distances);

}  // namespace coterie::kernels
