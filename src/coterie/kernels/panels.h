#pragma once

#include <cstdint>
#include <span>

#include "coterie/base/panel.h"
#include "coterie/kernels/dispatch.h"

namespace coterie::kernels {

// Products with a panel of a few dozen columns. The output is overwritten, and is none of the inputs.

/// out = A X.
COTERIE_KERNEL(void, multiply_panels, const Panel<double>& a, const Panel<double>& x, Panel<double>& out);

/// out = A' X.
COTERIE_KERNEL(void, cross_panels, const Panel<double>& a, const Panel<double>& x, Panel<double>& out);

/// The same two products for the rows `begin`..`end` of `out` alone, so that threads can share them.
COTERIE_KERNEL(void, multiply_panel_rows, const Panel<double>& a, const Panel<double>& x, Index begin, Index end,
               Panel<double>& out);
COTERIE_KERNEL(void, cross_panel_rows, const Panel<double>& a, const Panel<double>& x, Index begin, Index end,
               Panel<double>& out);

/// The matrix diag(a) H diag(w) H' diag(a), where column c of H has ones in the rows `starts[c]`..`starts[c + 1]` of
/// `objects`.
struct ListedClusters {
  const Index* starts;
  const std::int32_t* objects;
  std::span<const double> by_cluster;
  const double* by_object;
};

/// The columns `begin`..`end` of `out` become those of that matrix times X. Both are multiples of 8.
COTERIE_KERNEL(void, multiply_by_clusters, const ListedClusters& clusters, const Panel<double>& x, Index begin,
               Index end, Panel<double>& out);

/// out = A X, where row i of A has the entries `starts[i]`..`starts[i + 1]`.
COTERIE_KERNEL(void, multiply_sparse, const Index* starts, const std::int32_t* columns, const double* values,
               const Panel<double>& x, Panel<double>& out);

/// Y = a Y + b X + c Z: a step of a three-term recurrence, in place.
COTERIE_KERNEL(void, combine_panels, double a, Panel<double>& y, double b, const Panel<double>& x, double c,
               const Panel<double>& z);

/// Rows 0..count-1 of `out` become those of X from `first` on, each times its factor. `out` may be X.
COTERIE_KERNEL(void, scale_rows, const Panel<double>& x, Index first, std::span<const double> factors,
               Panel<double>& out);

}  // namespace coterie::kernels
