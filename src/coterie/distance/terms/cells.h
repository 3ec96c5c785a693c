#pragma once

// One column of some objects, laid out for measuring, and the comparison of two cells.

#include <span>
#include <vector>

#include "coterie/distance/distances.h"
#include "coterie/kernels/distances.h"

namespace coterie {

/// One bin of a histogram, as a piece of its quantile function.
struct Piece {
  double until;  ///< The cumulative weight at which it ends.
  double lower;
  double upper;
};

/// Only the fields for the column's type are filled.
struct Cells {
  Panel<double> bounds;  ///< A row of lower bounds and, for intervals, one of upper bounds. NaN where missing.

  std::vector<std::vector<Share>> sets;  ///< The distinct sets or categories, by first appearance. Empty is missing.
  std::vector<int> set_numbers;          ///< Each object's.

  std::vector<std::vector<Piece>> histograms;  ///< Empty where missing.

  Cells(const Selection& objects, Index number);

  [[nodiscard]] double lower(Index i) const { return bounds(0, i); }
  [[nodiscard]] double upper(Index i) const { return bounds(bounds.rows() - 1, i); }
  [[nodiscard]] const std::vector<Share>& set(Index i) const { return sets[set_numbers[i]]; }
  [[nodiscard]] bool is_missing(Index i) const;

  /// Object i against the objects of `to` before `end`.
  [[nodiscard]] kernels::IntervalRow against(Index i, const Cells& to, Index end) const {
    return {lower(i), upper(i), to.bounds.row(0), to.bounds.row(to.bounds.rows() - 1), end};
  }

  /// Sets row[j] to `value(set of object j)`, which is asked once for each distinct set.
  template <class T, class Value>
  void map_sets(std::span<T> row, Value value) const {
    thread_local std::vector<T> values;
    values.clear();
    for (std::size_t j = 0; j < row.size(); ++j) {
      if (set_numbers[j] == std::ssize(values)) values.push_back(value(sets[values.size()]));
      row[j] = values[set_numbers[j]];
    }
  }
};

/// The cells of each of the metric's variables.
[[nodiscard]] std::vector<Cells> cells_of(const Metric& metric, const Selection& objects);

/// Joins sets of levels (Ichino and Yaguchi 1994). Without a taxonomy, or if the lowest inner node above each set
/// is the same, the join is their union. Otherwise it is every leaf under the lowest node above both.
class SetJoiner {
 public:
  explicit SetJoiner(const Column& column);

  [[nodiscard]] bool has_taxonomy() const { return !parents_.empty(); }

  /// The join's levels if it is more than the union, else null.
  [[nodiscard]] const std::vector<Share>* widened(std::span<const Share> a, std::span<const Share> b) const;

  [[nodiscard]] kernels::Overlap<double> overlap(std::span<const Share> a, std::span<const Share> b) const;

 private:
  [[nodiscard]] int common_ancestor(int a, int b) const;
  [[nodiscard]] int node_above(std::span<const Share> set) const;

  std::vector<int> parents_;
  std::vector<int> depths_;
  std::vector<std::vector<Share>> leaves_;  ///< Under each node.
};

/// Calls `use(level, weight in a, weight in b)` for each level of either set, in order. An absent one weighs 0.
template <class Use>
void for_each_level(std::span<const Share> a, std::span<const Share> b, Use use) {
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    const bool in_a = j == b.size() || (i < a.size() && a[i].level <= b[j].level);
    const bool in_b = i == a.size() || (j < b.size() && b[j].level <= a[i].level);
    use(in_a ? a[i].level : b[j].level, in_a ? a[i].weight : 0, in_b ? b[j].weight : 0);
    i += in_a ? 1 : 0;
    j += in_b ? 1 : 0;
  }
}

/// The L2 Wasserstein distance (Irpino and Verde 2015): the root of the integral of the squared difference between
/// the quantile functions. It is summed piece by piece, since the form in moments cancels badly.
[[nodiscard]] double wasserstein(std::span<const Piece> a, std::span<const Piece> b);

}  // namespace coterie
