#include "coterie/parse/schema.h"

#include <algorithm>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/words.h"
#include "coterie/parse/cells/levels.h"

namespace coterie {
namespace {

constexpr int kDeepestTaxonomy = 100;

void check_is_tree(const Column& column) {
  const std::vector<int>& parents = column.taxonomy.parents;
  for (int start = 0; start < std::ssize(parents); ++start) {
    for (int node = start, depth = 0; node >= 0; node = parents[node]) {
      if (++depth <= kDeepestTaxonomy) continue;
      throw InputError("invalid_taxonomy", message("the taxonomy of {} has a cycle, or more than {} levels",
                                                   in_quotes(column.name), kDeepestTaxonomy));
    }
  }
}

void give_one_root(Taxonomy& taxonomy) {
  if (std::ranges::count(taxonomy.parents, -1) <= 1) return;
  std::ranges::replace(taxonomy.parents, -1, static_cast<int>(taxonomy.parents.size()));
  taxonomy.parents.push_back(-1);
  taxonomy.inner_names.emplace_back("(all)");
}

/// How much of a cell is among the values that a rule names.
struct Overlap {
  bool some = false;
  bool all = false;
};

class Condition {
 public:
  /// Puts leaves in the place of any inner nodes among the values.
  Condition(const Column& column, Rule::Values& values)
      : column_(column), values_(values), named_(column.levels.size()) {
    if (values.levels.empty() != column.levels.empty()) {
      throw InputError("invalid_rule",
                       message("a rule gives {} for {}, which is {}", values.levels.empty() ? "a range" : "categories",
                               in_quotes(column.name), name_of(column.type)));
    }
    const Levels levels(column.levels);
    const Levels inner(column.taxonomy.inner_names);
    const std::vector<std::vector<int>> leaves = leaves_by_node(column);
    for (const std::string& name : std::exchange(values.levels, {})) {
      const Index node = levels.find(name) >= 0 || inner.find(name) < 0 ? levels.find(name)
                                                                        : std::ssize(column.levels) + inner.find(name);
      if (node < 0) {
        unknown.push_back(in_quotes(name));
        values.levels.push_back(name);
        continue;
      }
      for (const int leaf : leaves[node]) {
        if (!named_[leaf]) values.levels.push_back(column.levels[leaf]);
        named_[leaf] = true;
      }
    }
  }

  [[nodiscard]] Overlap overlap(Index row) const {
    if (column_.is_missing(row)) return {};
    if (!column_.levels.empty()) {
      const std::vector<Share> shares = shares_of(column_, row);
      const auto is_named = [&](const Share& share) { return named_[share.level]; };
      return {std::ranges::any_of(shares, is_named), std::ranges::all_of(shares, is_named)};
    }
    const auto [lower, upper] = extent(row);
    return {lower <= values_.upper && upper >= values_.lower, lower >= values_.lower && upper <= values_.upper};
  }

  std::vector<std::string> unknown;  ///< Categories that the rule names and the column lacks.

 private:
  [[nodiscard]] std::pair<double, double> extent(Index row) const {
    if (column_.type == ColumnType::histogram) {
      return {column_.histograms[row].front().lower, column_.histograms[row].back().upper};
    }
    return {column_.values[row], column_.type == ColumnType::interval ? column_.upper[row] : column_.values[row]};
  }

  const Column& column_;
  const Rule::Values& values_;
  std::vector<bool> named_;
};

Condition condition_on(const Column& column, Rule::Values& values, Remarks& remarks) {
  Condition condition(column, values);
  if (!condition.unknown.empty()) {
    remarks.warn("unknown_category_in_rule", message("a rule names {}, which column {} never has",
                                                     first_few(condition.unknown), in_quotes(column.name)));
  }
  return condition;
}

Column& column_named(Table& table, const std::string& name) {
  return table.columns[&named(table.columns, name, "column in a rule") - table.columns.data()];
}

}  // namespace

void attach_taxonomy(Column& column, const std::vector<Branch>& branches, Remarks& remarks) {
  if (column.type != ColumnType::categorical && column.sets.empty()) {
    throw InputError("invalid_taxonomy", message("column {} is {}, and only categories and sets can have a taxonomy",
                                                 in_quotes(column.name), name_of(column.type)));
  }
  Levels inner;
  for (const Branch& branch : branches) {
    if (branch.children.empty()) {
      throw InputError("invalid_taxonomy", message("{} has no members in the taxonomy of {}", in_quotes(branch.name),
                                                   in_quotes(column.name)));
    }
    inner.add(branch.name);
  }
  Column like{.name = column.name, .type = column.type};
  Levels leaves;
  for (const std::string& level : column.levels) {
    if (inner.find(level) < 0) {
      leaves.add(level);
    } else if (like.type == ColumnType::categorical) {
      like.type = ColumnType::set;
    }
  }
  for (const Branch& branch : branches) {
    for (const std::string& child : branch.children) {
      if (inner.find(child) < 0) leaves.add(child);
    }
  }
  like.levels = leaves.names();
  like.taxonomy = {inner.names(), std::vector<int>(leaves.names().size() + inner.names().size(), -1)};
  const auto node = [&](const std::string& name) {
    return inner.find(name) < 0 ? leaves.find(name) : static_cast<int>(like.levels.size()) + inner.find(name);
  };
  for (const Branch& branch : branches) {
    for (const std::string& child : branch.children) {
      if (std::exchange(like.taxonomy.parents[node(child)], node(branch.name)) < 0) continue;
      throw InputError("invalid_taxonomy",
                       message("{} has two parents in the taxonomy of {}", in_quotes(child), in_quotes(column.name)));
    }
  }
  std::vector<std::string> loose;
  for (const std::string& level : like.levels) {
    if (like.taxonomy.parents[node(level)] < 0) loose.push_back(in_quotes(level));
  }
  if (!loose.empty()) {
    remarks.note("taxonomy_completed",
                 message("column {}: put {} at the top of its taxonomy", in_quotes(column.name), first_few(loose)));
  }
  give_one_root(like.taxonomy);
  check_is_tree(like);
  column = with_levels_of(like, std::move(column), remarks);
}

void add_rule(Table& table, Rule rule) {
  const Column& cause = column_named(table, rule.premise.column);
  Column& effect = column_named(table, rule.conclusion.column);
  if (&cause == &effect)
    throw InputError("invalid_rule", message("a rule ties column {} to itself", in_quotes(cause.name)));
  const Condition premise = condition_on(cause, rule.premise, table.remarks);
  std::optional<Condition> conclusion;
  if (!rule.hierarchical) conclusion.emplace(condition_on(effect, rule.conclusion, table.remarks));

  std::vector<std::string> breakers;
  for (Index row = 0; row < table.rows(); ++row) {
    if (!premise.overlap(row).all) continue;
    if (effect.is_missing(row)) {
      if (rule.hierarchical) effect.not_applicable.push_back(row);
    } else if (rule.hierarchical || !conclusion->overlap(row).some) {
      breakers.push_back(table.id(row));
    }
  }
  std::vector<Index>& rows = effect.not_applicable;
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  if (!breakers.empty()) {
    table.remarks.warn("rule_broken", message("the rule by which {} {} {} is broken in {}: {}", in_quotes(cause.name),
                                              rule.hierarchical ? "rules out" : "limits", in_quotes(effect.name),
                                              count_of(std::ssize(breakers), "row"), first_few(breakers)));
  }
  table.rules.push_back(std::move(rule));
}

}  // namespace coterie
