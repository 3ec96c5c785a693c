#pragma once

// The search for a tree's best split.

#include <cstdint>
#include <span>
#include <vector>

#include "coterie/explain/decision_tree.h"

namespace coterie {

/// A column, a bound of an interval or a level of a set, with its values sorted into a few bins.
struct BinnedInput {
  Split split;                          ///< Its column, and what is asked of it.
  bool is_ordered = true;               ///< If so, a split keeps the order of the bins.
  std::vector<std::uint8_t> bins;       ///< For each row. The last bin holds the missing values.
  Index count = 0;                      ///< The bins before that one.
  std::vector<double> least, greatest;  ///< Of the numbers in each bin.
};

/// The inputs that the column numbered `j` offers, if `can_split` takes it.
[[nodiscard]] std::vector<BinnedInput> binned_inputs(const Column& column, Index j);

struct ScoredSplit {
  Split split;
  double gain = 0;  ///< The fall in Gini impurity, times the weight of the rows.
};

/// O(rows + bins k) for an ordered input. Categories are tried in the order of their share of each main cluster.
[[nodiscard]] ScoredSplit best_split(const BinnedInput& input, std::span<const Index> rows,
                                     std::span<const Label> labels, int k, std::span<const double> weights);

}  // namespace coterie
