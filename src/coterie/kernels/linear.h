#pragma once

#include "coterie/base/matrix.h"
#include "coterie/base/partition.h"
#include "coterie/base/tiles.h"
#include "coterie/kernels/dispatch.h"

namespace coterie::kernels {

/// Feature f of `projected` becomes x·d, with d the row f of `directions`.
COTERIE_KERNEL(void, project, const Tiles& data, const Matrix<float>& directions, Tiles& projected);

// EM for mixtures in which an object's score for component c is linear: intercepts[c] + weights.row(c) · x.

/// The E step: feature c of `responsibilities` becomes the softmax of the scores, and 0 past the last object.
/// Returns the sum over the objects of log sum exp(score).
COTERIE_KERNEL(double, linear_responsibilities, const Tiles& data, const Matrix<float>& weights,
               const float* intercepts, Tiles& responsibilities);

/// The M step for one component: `sums` gets the sum of its responsibilities, and then that of each feature weighted
/// by them. Objects with a negligible responsibility may be skipped. `scratch` is one tile of d + 1 features.
COTERIE_KERNEL(void, weighted_sums, const Tiles& data, const Tiles& responsibilities, Index component, Tiles& scratch,
               double* sums);

/// Feature f of each object becomes x * scales[f] + offsets[f]. Null stands for all 1, or all 0.
COTERIE_KERNEL(void, rescale, Tiles& data, const float* scales, const float* offsets);

/// Gives each object a length of 1, unless it has none.
COTERIE_KERNEL(void, to_unit_length, Tiles& data);

/// How many objects have a value of the feature that is above the cut.
COTERIE_KERNEL(Index, count_above, const Tiles& data, Index feature, float cut);

/// Each of one tile's values of a feature becomes sign(u) log(1 + |u|), with u = (x - origin) * rate.
COTERIE_KERNEL(void, signed_log, float* lanes, float origin, float rate);

}  // namespace coterie::kernels
