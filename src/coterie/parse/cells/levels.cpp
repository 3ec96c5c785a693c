#include "coterie/parse/cells/levels.h"

#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/data/column_types.h"
#include "coterie/parse/cells/lookalikes.h"
#include "coterie/parse/cells/symbolic.h"
#include "coterie/parse/notation.h"

namespace coterie {
namespace {

std::string key_of(std::string_view name) {
  const bool is_whole = name.size() > 2 && name.ends_with(".0") &&
                        std::all_of(name.begin(), name.end() - 2, [](char c) { return is_digit(c) || c == '-'; });
  return std::string(is_whole ? name.substr(0, name.size() - 2) : name);
}

using Nodes = std::unordered_map<std::string, std::size_t>;

/// The exact name or else, as Excel's TRUE is pandas' True, the only one that is another spelling of it.
Nodes::const_iterator find_node(const Nodes& nodes, const std::string& key) {
  if (const auto exact = nodes.find(key); exact != nodes.end()) return exact;
  const auto is_alike = [wanted = folded(key)](const auto& node) { return folded(node.first) == wanted; };
  return std::ranges::count_if(nodes, is_alike) == 1 ? std::ranges::find_if(nodes, is_alike) : nodes.end();
}

/// For each level of `column`, the levels of `like` that it stands for.
std::vector<std::vector<int>> translate(const Column& column, const Column& like, Remarks& remarks) {
  Nodes nodes;
  std::size_t node = 0;
  for (const std::string& name : like.levels) nodes.try_emplace(key_of(name), node++);
  for (const std::string& name : like.taxonomy.inner_names) nodes.try_emplace(key_of(name), node++);
  const std::vector<std::vector<int>> leaves = leaves_by_node(like);
  std::vector<std::vector<int>> targets;
  std::vector<std::string> unseen;
  for (const std::string& level : column.levels) {
    const auto found = find_node(nodes, key_of(level));
    targets.push_back(found == nodes.end() ? std::vector<int>() : leaves[found->second]);
    if (found == nodes.end()) unseen.push_back(in_quotes(level));
  }
  if (!unseen.empty()) {
    remarks.warn("unseen_categories", message("column {}: categories that were not in the training data, or too rare "
                                              "there to be named, count as missing: {}",
                                              in_quotes(column.name), first_few(unseen)));
  }
  return targets;
}

}  // namespace

Levels::Levels(const std::vector<std::string>& names) {
  for (const std::string& name : names) add(name);
}

int Levels::add(std::string_view name) {
  const auto [entry, is_new] = numbers_.try_emplace(key_of(name), static_cast<int>(names_.size()));
  if (is_new) names_.emplace_back(name);
  return entry->second;
}

int Levels::find(std::string_view name) const {
  const auto entry = numbers_.find(key_of(name));
  return entry == numbers_.end() ? -1 : entry->second;
}

std::vector<Share> shares_of(const Column& column, Index row) {
  if (is_set(column.type)) return column.sets[row];
  if (column.is_missing(row)) return {};
  return {{static_cast<int>(column.values[row]), 1}};
}

std::vector<std::vector<int>> leaves_by_node(const Column& column) {
  const std::vector<int>& parents = column.taxonomy.parents;
  std::vector<std::vector<int>> leaves(column.levels.size() + column.taxonomy.inner_names.size());
  for (int leaf = 0; leaf < std::ssize(column.levels); ++leaf) {
    for (int node = leaf; node >= 0; node = parents.empty() ? -1 : parents[node]) leaves[node].push_back(leaf);
  }
  return leaves;
}

Column with_levels_of(const Column& like, Column column, Remarks& remarks) {
  if (!has_levels(like.type) || !has_levels(column.type)) return column;
  column = in_notation_of(like, std::move(column));
  const std::vector<std::vector<int>> targets = translate(column, like, remarks);
  Column restated{.name = column.name,
                  .type = like.type,
                  .levels = like.levels,
                  .taxonomy = like.taxonomy,
                  .not_applicable = column.not_applicable,
                  .notation = like.notation};
  std::vector<double> values;
  for (Index row = 0; row < column.size(); ++row) {
    std::vector<Share> shares;
    for (const auto [level, weight] : shares_of(column, row)) {
      for (const int leaf : targets[level]) {
        shares.push_back({leaf, weight / static_cast<double>(targets[level].size())});
      }
    }
    if (!normalise(shares).empty()) shares.clear();
    if (like.type == ColumnType::set) {
      for (Share& share : shares) share.weight = 1;
    }
    if (is_set(like.type)) {
      restated.sets.push_back(std::move(shares));
    } else {
      values.push_back(shares.size() == 1 ? static_cast<double>(shares[0].level) : NAN);
    }
  }
  restated.values = std::move(values);
  return restated;
}

}  // namespace coterie
