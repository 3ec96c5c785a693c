#pragma once

// Random draws go by position, so the order of a table would act as a second seed. The trials therefore see its rows,
// columns and levels in an order that follows from the cells alone.

#include <span>
#include <vector>

#include "coterie/ensemble/objects.h"

namespace coterie {

struct Arrangement {
  /// The rows in order. If the table is several copies of a smaller one, these are one copy.
  std::vector<Index> rows;
  std::vector<Index> places;  ///< For each row of the table, its position in `rows`, or that of a row like it.

  /// The columns in order, without constants and copies.
  std::vector<Index> columns;
  std::vector<std::vector<Index>> parts;  ///< For each column of the table, the order of its features.
};

/// Arranges the rows by these columns, which have these weights, if any. Only columns or levels that the cells cannot
/// tell apart, as in a full factorial design, keep their order. O(cells + N log N).
[[nodiscard]] Arrangement arrange(const Objects& objects, std::vector<Index> columns, std::span<const double> weights);

/// Some of the objects in another order, with the way back.
struct ArrangedObjects {
  Objects objects;
  std::vector<Index> places;  ///< For each original object, the one that stands for it here.

  // The original position of each row, column and feature.
  std::vector<Index> rows;
  std::vector<Index> columns;
  std::vector<Index> features;
};

/// The objects as arranged, with the dummies of one variable side by side.
[[nodiscard]] ArrangedObjects arranged(const Objects& objects, Arrangement arrangement);

}  // namespace coterie
