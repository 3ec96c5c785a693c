#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "coterie/base/dissimilarities.h"
#include "coterie/base/panel.h"
#include "coterie/distance/metric.h"

namespace coterie {

/// Some rows of a table, in any order and perhaps repeated; all of them if none is given.
struct Selection {
  const Table& table;
  std::span<const Index> rows = {};

  [[nodiscard]] Index size() const { return rows.empty() ? table.rows() : std::ssize(rows); }
  Index operator[](Index i) const { return rows.empty() ? i : rows[i]; }
};

/// Writes into the first rows of `out` the distances from `count` objects, `first` and those after it, to the
/// targets before `end`; NaN where a pair shares no variable. The objects lie within one tile of
/// kernels::kPointTile, and `out` has room for whole tiles of targets.
using Measure = std::function<void(Index first, Index count, Index end, Panel<double>& out)>;

/// The distances among some objects, or from some to others, computed when asked for. It copies what it needs of
/// the tables, a copy of it shares that, and several threads may use it at once. A pair that shares no variable
/// gets the mean distance.
///
///   const Metric metric = Metric{"pearson"}.fitted(table);
///   const Matrix<double> all = Distances(metric.restricted(features), {table, rows}).matrix();
class Distances {
 public:
  Distances(const Metric& metric, Selection objects) : Distances(metric, objects, objects) {}

  /// Both tables have the columns that the metric was fitted to, with the same levels.
  Distances(const Metric& metric, Selection from, Selection to);

  /// A row for each object of `from`, filled in parallel. Refuses if it does not fit the memory budget.
  [[nodiscard]] Matrix<double> matrix() const;

  /// For the distances within one selection: a row at a time, with no matrix.
  [[nodiscard]] Dissimilarities by_rows() const;

  /// For each object of `from`, the position in `to` of the nearest; the first on a tie.
  [[nodiscard]] std::vector<Index> nearest() const;

 private:
  class State;
  std::shared_ptr<const State> state_;
};

/// The Euclidean distances among the rows of a matrix.
[[nodiscard]] Matrix<double> euclidean_distances(Matrix<double> rows);

}  // namespace coterie
