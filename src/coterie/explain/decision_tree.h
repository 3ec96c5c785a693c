#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coterie/base/partition.h"
#include "coterie/data/table.h"

namespace coterie {

/// A question about one cell. As in SQL, the answer for a missing value is never yes.
struct Split {
  enum class Kind : std::uint8_t {
    at_most,
    above,
    one_of,    ///< The category or rank is among `levels`.
    includes,  ///< The set has the only one of `levels`.
  };

  Index column = 0;
  Kind kind = Kind::at_most;
  bool of_upper_bound = false;  ///< Which bound of an interval is compared.
  double threshold = 0;
  std::vector<Index> levels;  ///< Ascending.

  [[nodiscard]] bool holds(const Column& cells, Index row) const;
};

/// A classification tree (Breiman, Friedman, Olshen and Stone 1984).
struct DecisionTree {
  struct Node {
    Label cluster = 0;  ///< The commonest among the objects that reach it.
    Split split;
    Index yes = 0;  ///< The next nodes; 0 in a leaf.
    Index no = 0;

    [[nodiscard]] bool is_leaf() const { return yes == 0; }
  };

  std::vector<Node> nodes;  ///< The root comes first.

  [[nodiscard]] Index leaves() const { return (std::ssize(nodes) + 1) / 2; }

  /// The node at which a row ends.
  [[nodiscard]] Index leaf_of(std::span<const Column> columns, Index row) const;
};

/// Whether a tree can split a column: one of numbers, intervals, sets, or not too many levels.
[[nodiscard]] bool can_split(const Column& column);

/// A tree of at most `max_leaves` that predicts the labels; rows without one are passed over. It is grown best first
/// by Gini impurity to four times that size, on the 50 columns of greatest separation. Of all its prunings it is the
/// one with the least weighted error, after a charge for each leaf. Thresholds are round numbers.
[[nodiscard]] DecisionTree fit_tree(std::span<const Column> columns, std::span<const Label> labels, int k,
                                    std::span<const double> weights, Index max_leaves);

}  // namespace coterie
