#pragma once

#include <algorithm>
#include <tuple>

#include "coterie/base/citation.h"
#include "coterie/base/positions.h"
#include "coterie/data/table.h"

namespace coterie {

/// Leaves out the features that have no value at all, and keeps the `top` numeric ones that spread most.
struct FeatureSelection {
  Index top = 0;  ///< 0 keeps all.

  /// The spread is the median absolute deviation. That is 0 for most sparse features, so theirs is the variance.
  bool by_variance = false;

  std::vector<Index> kept;  ///< Ascending.

  /// For the logarithms of normalized counts, whose variance rises with their mean: the spread is the variance in
  /// excess of what Poisson sampling gives at that mean. It finds the variable genes.
  bool by_excess = false;

  void fit(const Table& features, Remarks& remarks);
  void apply(Table& features) const;
  [[nodiscard]] bool accepts(const Table& features) const;
  [[nodiscard]] std::string describe(Bibliography& bibliography) const;
  [[nodiscard]] std::vector<Index> narrow(const std::vector<Index>& outputs);
  auto fields() { return std::tie(top, by_variance, kept, by_excess); }
};

/// Whether each number is a position among so many elements.
[[nodiscard]] inline bool are_positions(const std::vector<Index>& numbers, Index count) {
  return std::ranges::all_of(numbers, [&](Index j) { return j >= 0 && j < count; });
}

}  // namespace coterie
