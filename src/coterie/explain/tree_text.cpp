#include "coterie/explain/tree_text.h"

#include <algorithm>
#include <optional>

#include "coterie/base/prose.h"
#include "coterie/base/random.h"
#include "coterie/base/text.h"
#include "coterie/explain/tree_sql.h"

namespace coterie {
namespace {

std::string name_asked(const Split& split, const Column& column) {
  return column.type == ColumnType::interval ? heading_asked(split, column) : column.name;
}

/// The values that the conditions so far still allow in a column, in a bound of an interval, or for one level of a set.
struct OpenValues {
  Split asked;
  bool may_be_missing = true;
  std::optional<double> above;
  std::optional<double> at_most;
  std::vector<Index> levels;

  [[nodiscard]] bool is_about(const Split& split) const {
    return split.column == asked.column && split.of_upper_bound == asked.of_upper_bound &&
           (split.kind != Split::Kind::includes || split.levels == asked.levels);
  }

  /// A later split of a column always lies within the values that are still allowed.
  void narrow(const Split& split, bool yes) {
    may_be_missing = may_be_missing && !yes;
    if (split.kind == Split::Kind::at_most || split.kind == Split::Kind::above) {
      ((split.kind == Split::Kind::at_most) == yes ? at_most : above) = split.threshold;
    }
    std::erase_if(levels, [&](Index level) { return std::ranges::binary_search(split.levels, level) != yes; });
  }
};

std::string levels_in_words(const Column& column, const std::vector<Index>& levels) {
  const auto quoted = [&](Index level) { return format_text("“{}”", column.levels[level]); };
  const Index count = std::ssize(levels);
  if (column.type == ColumnType::ordinal && count > 2)
    return format_text("from {} to {}", quoted(levels.front()), quoted(levels.back()));
  const bool is_most = count > 3 && 2 * count > std::ssize(column.levels);
  std::vector<std::string> names;
  for (Index level = 0; level < std::ssize(column.levels); ++level) {
    if (std::ranges::binary_search(levels, level) != is_most) names.push_back(quoted(level));
  }
  return (is_most ? "not " : "") + listed(names, "or");
}

std::string open_in_words(const OpenValues& open, const Column& column) {
  const std::string name = name_asked(open.asked, column);
  if (open.asked.kind == Split::Kind::includes) {
    return format_text("{} {} “{}”", name, open.may_be_missing ? "lacks" : "includes",
                       column.levels[open.asked.levels.front()]);
  }
  std::vector<std::string> parts;
  if (open.above) parts.push_back(format_text("over {}", *open.above));
  if (open.at_most) parts.push_back(format_text("at most {}", *open.at_most));
  if (parts.empty()) parts.push_back(levels_in_words(column, open.levels));
  const bool or_missing =
      open.may_be_missing && std::ranges::any_of(iota(column.size()), [&](Index i) { return column.is_missing(i); });
  return format_text("{} is {}{}", name, join(parts, " but "), or_missing ? ", or missing" : "");
}

void add_words(const DecisionTree& tree, Index n, std::span<const Column> columns, const std::vector<OpenValues>& way,
               std::vector<std::vector<std::string>>& words) {
  const DecisionTree::Node& node = tree.nodes[n];
  if (node.is_leaf()) {
    for (const OpenValues& open : way) words[n].push_back(open_in_words(open, columns[open.asked.column]));
    return;
  }
  for (const bool yes : {true, false}) {
    std::vector<OpenValues> further = way;
    auto open = std::ranges::find_if(further, [&](const OpenValues& one) { return one.is_about(node.split); });
    if (open == further.end())
      open = further.insert(open, {.asked = node.split, .levels = iota(std::ssize(columns[node.split.column].levels))});
    open->narrow(node.split, yes);
    add_words(tree, yes ? node.yes : node.no, columns, further, words);
  }
}

}  // namespace

std::vector<std::vector<std::string>> tree_in_words(const DecisionTree& tree, std::span<const Column> columns) {
  std::vector<std::vector<std::string>> words(tree.nodes.size());
  add_words(tree, 0, columns, {}, words);
  return words;
}

}  // namespace coterie
