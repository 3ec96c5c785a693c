#pragma once

#include <string>
#include <vector>

#include "coterie/explain/decision_tree.h"

namespace coterie {

/// For each leaf, by its number among the nodes, the conditions on the way to it. Those on one column are joined.
[[nodiscard]] std::vector<std::vector<std::string>> tree_in_words(const DecisionTree& tree,
                                                                  std::span<const Column> columns);

}  // namespace coterie
