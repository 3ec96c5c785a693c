#include "coterie/explain/decision_tree.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/data/weights.h"
#include "coterie/explain/profiles.h"
#include "coterie/explain/splits.h"

namespace coterie {
namespace {

/// A node of the tree before it is pruned. Its children come after it.
struct GrownNode {
  DecisionTree::Node node;
  std::vector<Index> rows;
  double gain = 0;   ///< Of its split, while it is a leaf.
  double error = 0;  ///< The weight of its rows that are not in its commonest cluster.
};

std::vector<BinnedInput> inputs_of(std::span<const Column> columns, std::span<const Label> labels, int k,
                                   std::span<const double> weights) {
  constexpr Index kMaxColumns = 50;
  std::vector<Index> chosen = iota(std::ssize(columns));
  std::erase_if(chosen, [&](Index j) { return !can_split(columns[j]); });
  if (std::ssize(chosen) > kMaxColumns) {
    std::vector<double> separations(columns.size());
    for (const Index j : chosen) separations[j] = separation(columns[j], labels, k, false, weights);
    std::ranges::stable_sort(chosen, std::greater(), [&](Index j) { return separations[j]; });
    chosen.resize(kMaxColumns);
  }
  std::vector<BinnedInput> inputs;
  for (const Index j : chosen) std::ranges::move(binned_inputs(columns[j], j), std::back_inserter(inputs));
  return inputs;
}

std::vector<GrownNode> grow_tree(std::span<const Column> columns, std::span<const Label> labels, int k,
                                 std::span<const double> weights, std::vector<Index> all_rows, Index leaves) {
  const std::vector<BinnedInput> inputs = inputs_of(columns, labels, k, weights);
  std::vector<GrownNode> grown;
  const auto add_leaf = [&](std::vector<Index> rows) {
    check_cancelled();
    std::vector<double> clusters(k);
    for (const Index i : rows) clusters[labels[i]] += weight_of(weights, i);
    const auto commonest = std::ranges::max_element(clusters);
    GrownNode leaf{.node = {.cluster = static_cast<Label>(commonest - clusters.begin())},
                   .rows = std::move(rows),
                   .error = std::accumulate(clusters.begin(), clusters.end(), 0.0) - *commonest};
    for (std::size_t j = 0; j < inputs.size() && leaf.error > 0; ++j) {
      ScoredSplit found = best_split(inputs[j], leaf.rows, labels, k, weights);
      if (found.gain <= leaf.gain) continue;
      leaf.gain = found.gain;
      leaf.node.split = std::move(found.split);
    }
    grown.push_back(std::move(leaf));
  };
  add_leaf(std::move(all_rows));
  while (std::ssize(grown) < (2 * leaves) - 1) {
    GrownNode& parent = *std::ranges::max_element(grown, {}, &GrownNode::gain);
    if (parent.gain == 0) break;
    const Split& split = parent.node.split;
    std::vector<Index> yes;
    std::vector<Index> no;
    for (const Index i : parent.rows) (split.holds(columns[split.column], i) ? yes : no).push_back(i);
    parent.rows = {};
    parent.gain = 0;
    parent.node.yes = std::ssize(grown);
    parent.node.no = std::ssize(grown) + 1;
    add_leaf(std::move(yes));
    add_leaf(std::move(no));
  }
  return grown;
}

/// The pruning whose error, plus `leaf_cost` for each leaf, is least, by dynamic programming from the leaves up.
DecisionTree pruned(const std::vector<GrownNode>& grown, Index max_leaves, double leaf_cost) {
  // Nodes by the most leaves below them: the least cost, and how many of those leaves its yes side gets (0 for none).
  Matrix<double> costs(std::ssize(grown), max_leaves + 1);
  Matrix<Index> for_yes(std::ssize(grown), max_leaves + 1);
  for (Index n = std::ssize(grown) - 1; n >= 0; --n) {
    const DecisionTree::Node& node = grown[n].node;
    for (Index leaves = 1; leaves <= max_leaves; ++leaves) {
      costs(n, leaves) = grown[n].error + leaf_cost;
      for (Index left = 1; left < leaves && !node.is_leaf(); ++left) {
        const double cost = costs(node.yes, left) + costs(node.no, leaves - left);
        if (cost >= costs(n, leaves)) continue;
        costs(n, leaves) = cost;
        for_yes(n, leaves) = left;
      }
    }
  }
  DecisionTree tree;
  std::vector<std::pair<Index, Index>> kept{{0, max_leaves}};
  for (std::size_t next = 0; next < kept.size(); ++next) {
    const auto [n, leaves] = kept[next];
    const DecisionTree::Node& node = grown[n].node;
    if (for_yes(n, leaves) == 0) {
      tree.nodes.push_back({.cluster = node.cluster});
      continue;
    }
    tree.nodes.push_back({node.cluster, node.split, std::ssize(kept), std::ssize(kept) + 1});
    kept.emplace_back(node.yes, for_yes(n, leaves));
    kept.emplace_back(node.no, leaves - for_yes(n, leaves));
  }
  return tree;
}

}  // namespace

bool Split::holds(const Column& cells, Index row) const {
  if (cells.is_missing(row)) return false;
  if (kind == Kind::includes) return std::ranges::count(cells.sets[row], levels.front(), &Share::level) > 0;
  if (kind == Kind::one_of) return std::ranges::binary_search(levels, static_cast<Index>(cells.values[row]));
  return ((of_upper_bound ? cells.upper : cells.values)[row] <= threshold) == (kind == Kind::at_most);
}

Index DecisionTree::leaf_of(std::span<const Column> columns, Index row) const {
  Index n = 0;
  while (!nodes[n].is_leaf())
    n = nodes[n].split.holds(columns[nodes[n].split.column], row) ? nodes[n].yes : nodes[n].no;
  return n;
}

DecisionTree fit_tree(std::span<const Column> columns, std::span<const Label> labels, int k,
                      std::span<const double> weights, Index max_leaves) {
  constexpr Index kOvergrowth = 4;
  std::vector<Index> rows = iota(std::ssize(labels));
  std::erase_if(rows, [&](Index i) { return labels[i] == kNoLabel || weight_of(weights, i) == 0; });
  double total = 0;
  for (const Index i : rows) total += weight_of(weights, i);
  // A further leaf must correct the cluster of more than one row, and of more than 1 row in 400.
  const double leaf_cost = total * std::max(0.0025, 1.01 / static_cast<double>(rows.size() + 1));
  return pruned(grow_tree(columns, labels, k, weights, std::move(rows), kOvergrowth * max_leaves), max_leaves,
                leaf_cost);
}

}  // namespace coterie
