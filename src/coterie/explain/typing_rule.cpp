#include "coterie/explain/typing_rule.h"

#include <algorithm>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/data/table_checks.h"
#include "coterie/data/weights.h"
#include "coterie/explain/decision_tree.h"
#include "coterie/explain/tree_sql.h"
#include "coterie/explain/tree_text.h"

namespace coterie {
namespace {

/// The rows that the rule learns from: each has a cluster and a weight above 0.
struct RuleSample {
  Table table;
  std::vector<Label> labels;
  std::vector<Index> folds;
};

constexpr Index kFolds = 5;

RuleSample rule_sample(const Result& result, const Table& table) {
  constexpr Index kMaxRows = 25'000;
  Random random = Random(result.recipe.seed.value_or(0)).branch("rule");
  std::vector<Index> usable = iota(table.rows());
  std::erase_if(usable, [&](Index i) { return result.partition[i] == kNoLabel || weight_of(result.weights, i) == 0; });
  std::vector<Index> rows = random.sample(std::ssize(usable), kMaxRows);
  for (Index& row : rows) row = usable[row];

  RuleSample sample{.table = {.missing_codes = table.missing_codes}};
  for (const Column& column : table.columns) sample.table.columns.push_back(column.select(rows));
  sample.table.columns = as_in_database(std::move(sample.table.columns));
  for (const Index i : rows) {
    sample.folds.push_back(std::ssize(sample.labels) % kFolds);
    sample.labels.push_back(result.partition[i]);
    sample.table.weights.push_back(weight_of(result.weights, i));
  }
  random.shuffle(sample.folds);
  return sample;
}

/// A comment that says which number stands for which name.
std::string names_in_sql(const std::vector<std::string>& names, Index first_number) {
  std::string comment;
  for (std::size_t c = 0; c < names.size(); ++c) {
    std::string name = names[c];
    // A line break would end the comment.
    std::ranges::replace_if(name, [](unsigned char byte) { return byte < ' '; }, ' ');
    if (!name.empty()) comment += format_text("-- Cluster {} is {}.\n", c + first_number, name);
  }
  return comment;
}

}  // namespace

bool has_typing_rule(const Result& result, const Table& table) {
  return result.partition.k() > 1 && std::ranges::any_of(table.columns, can_split);
}

TypingRule typing_rule(const Result& result, const Table& table, const RuleOptions& options) {
  const SqlDialect& dialect = sql_dialect(options.sql);
  if (!has_typing_rule(result, table)) {
    throw InputError("no_typing_rule", result.partition.k() > 1
                                           ? "a typing rule needs a column of numbers, intervals, categories or sets"
                                           : "a typing rule needs two or more clusters to tell apart");
  }
  check_table(table);
  if (table.rows() != result.partition.size()) {
    throw InputError("length_mismatch", message("the table has {}, but {} were clustered",
                                                count_of(table.rows(), "row"), result.partition.size()));
  }
  const RuleSample sample = rule_sample(result, table);
  const std::span<const Column> columns = sample.table.columns;
  const std::span<const double> weights = sample.table.weights;
  const int k = result.partition.k();

  // The last tree leaves out no fold, and is the rule.
  std::vector<DecisionTree> trees(kFolds + 1);
  parallel_for("typing rule", kFolds + 1, [&](Index fold) {
    std::vector<Label> labels = sample.labels;
    for (std::size_t i = 0; i < labels.size(); ++i) labels[i] = sample.folds[i] == fold ? kNoLabel : labels[i];
    trees[fold] = fit_tree(columns, labels, k, weights, std::clamp(2 * k, 10, 64));
  });
  const DecisionTree& tree = trees.back();

  TypingRule rule{.leaves = std::vector<TypingRule::Leaf>(tree.nodes.size()),
                  .sql = names_in_sql(result.names, options.first_number) +
                         tree_in_sql(tree, sample.table, dialect, options.first_number)};
  double total = 0;
  for (Index i = 0; i < std::ssize(weights); ++i) {
    const DecisionTree& without = trees[sample.folds[i]];
    if (without.nodes[without.leaf_of(columns, i)].cluster == sample.labels[i]) rule.agreement += weights[i];
    const Index n = tree.leaf_of(columns, i);
    rule.leaves[n].share += weights[i];
    if (tree.nodes[n].cluster == sample.labels[i]) rule.leaves[n].precision += weights[i];
    total += weights[i];
  }
  rule.agreement /= total;
  std::vector<std::vector<std::string>> words = tree_in_words(tree, columns);
  for (std::size_t n = 0; n < tree.nodes.size(); ++n) {
    TypingRule::Leaf& leaf = rule.leaves[n];
    leaf = {std::move(words[n]), tree.nodes[n].cluster, leaf.share / total, leaf.precision / leaf.share};
  }
  // No row ends at an inner node.
  std::erase_if(rule.leaves, [](const TypingRule::Leaf& leaf) { return !(leaf.share > 0); });
  std::ranges::stable_sort(rule.leaves, {},
                           [](const TypingRule::Leaf& leaf) { return std::pair(leaf.cluster, -leaf.share); });
  return rule;
}

}  // namespace coterie
