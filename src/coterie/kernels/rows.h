#pragma once

#include <span>

#include "coterie/base/index.h"
#include "coterie/kernels/dispatch.h"

namespace coterie::kernels {

struct Least {
  Index position;
  double value;
};

/// The least of values[i] * weights[i], the first on a tie. A product that is NaN never wins; if all are NaN or
/// infinite the position is -1.
COTERIE_KERNEL(Least, least_product, std::span<const double> values, const double* weights);

/// Where an `offered` length is shorter, the edge takes it, and ends at `end`.
COTERIE_KERNEL(void, shorten_edges, std::span<double> lengths, Index* ends, const float* offered, Index end);

/// Adds `weight` times a row of distances on a line, |position - from| * `scale`, to `sums`.
COTERIE_KERNEL(void, add_line_distances, std::span<const double> positions, double from, double scale, double weight,
               double* sums);

}  // namespace coterie::kernels
