// What the clusters are, for the reader who will act on them: each in a sentence, typical objects, and a typing rule.

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/data/weights.h"
#include "coterie/explain/topics.h"
#include "coterie/explain/typing_rule.h"
#include "coterie/report/captions.h"
#include "coterie/report/numbering.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"
#include "coterie/validate/certainty.h"

namespace coterie {
namespace {

constexpr Label kMaxClustersInRule = 40;
constexpr Label kMaxClustersInTable = 2000;  // More would not fit in 5 MB.

std::string example_cell(const Column& column, Index row) {
  const auto number = [](double x) { return x == std::round(x) ? to_step(x, 1) : format_text("{:.6g}", x); };
  if (column.is_missing(row)) return "–";
  if (column.type == ColumnType::numeric) return number(column.values[row]);
  if (column.type == ColumnType::interval)
    return format_text("{} to {}", number(column.values[row]), number(column.upper[row]));
  if (column.type == ColumnType::histogram) return "mean " + number(cell_number(column, row));
  if (column.sets.empty()) return column.cell(row);
  std::vector<std::string> parts;
  for (const auto& [level, weight] : column.sets[row]) {
    parts.push_back(column.levels[level] + (column.type == ColumnType::set ? "" : " " + percent(weight)));
  }
  return join(parts);
}

void add_cluster_table(Page& page, const Findings& findings, bool with_captions) {
  const Partition& partition = findings.partition();
  const std::vector<Certainty> clusters = certainty_by_cluster(partition, findings.result.confidence);
  const std::vector<double> shares = cluster_shares(partition, findings.result.weights);
  Grid grid{.header = {"Cluster", "Objects", "Share", "Mean confidence", "Doubtful"},
            .text_columns = with_captions ? 2 : 1};
  if (with_captions)
    grid.header.insert(grid.header.begin() + 1, is_topic(findings.captions[0]) ? "Distinctive words" : "What it is");
  for (Label c = 0; c < std::min(partition.k(), kMaxClustersInTable); ++c) {
    std::vector<Entry> row{Entry::cluster(c, findings.name(c)), grouped(partition.cluster_sizes()[c]),
                           percent(shares[c]), Entry::gauge(clusters[c].mean), grouped(clusters[c].doubtful)};
    if (with_captions) row.insert(row.begin() + 1, words_of_topic(findings.captions[c]));
    grid.rows.push_back(std::move(row));
  }
  page.table(
      partition.k() > kMaxClustersInTable ? format_text("The {} largest clusters", grouped(kMaxClustersInTable))
                                          : "The clusters",
      format_text("Confidence, from 0 to 1, is how much more often the ensemble’s clusterings put an object with its "
                  "own cluster than with the others. Below {} an object counts as doubtful. It measures agreement, and "
                  "is not the probability of being right.",
                  kDoubtful),
      grid);
}

void add_cards(Page& page, const Findings& findings) {
  const Result& result = findings.result;
  const std::vector<double> shares = cluster_shares(result.partition, result.weights);
  for (Label c = 0; c < result.partition.k(); ++c) {
    page.card(c, result.names.empty() ? format_text("Cluster {}", page_number(c)) : findings.name(c),
              format_text("{} · {}", percent(shares[c]), counted(result.partition.cluster_sizes()[c], "object")),
              findings.captions[c]);
  }
}

}  // namespace

void add_certainty(Page& page, const Findings& findings) {
  if (findings.partition().k() > kMaxCards) return;
  page.heading("Confidence");
  add_cluster_table(page, findings, false);
}

void add_clusters(Page& page, const Findings& findings) {
  const Result& result = findings.result;
  if (result.partition.k() > kMaxCards) {
    add_cluster_table(page, findings, !findings.captions[0].empty());
  } else {
    add_cards(page, findings);
  }
  if (result.weights.empty()) return;
  const std::string& name = findings.table.weights_name;
  page.paragraph(format_text("Percentages and profiles are weighted{}; counts of objects are not. The effective sample "
                             "size is {}.",
                             name.empty() ? "" : format_text(" by ‘{}’", name),
                             grouped(std::llround(effective_rows(result.weights)))),
                 "kicker");
}

void add_examples(Page& page, const Findings& findings) {
  constexpr Index kMaxColumns = 6;
  const std::vector<std::vector<Index>>& examples = findings.result.examples;
  if (!findings.with_rows || examples.size() < 2) return;
  const Index features = std::ssize(findings.profiles);
  const Index max_clusters = features == 0 ? 300 : kMaxCards;  // Texts are the only way to read each topic.
  std::vector<const Column*> shown;
  if (const Column* text = text_annotation(findings.table)) shown.push_back(text);
  for (const Profile& profile : std::span(findings.profiles).first(std::min(features, kMaxColumns)))
    shown.push_back(profile.column);
  if (shown.empty()) return;
  Grid grid{.header = {"Cluster", "Object"}, .text_columns = 2};
  for (const Column* column : shown) grid.header.emplace_back(column->name);
  // Words need room to wrap.
  if (std::ranges::any_of(shown, [](const Column* column) { return is_qualitative(*column); }))
    grid.text_columns = std::ssize(grid.header);
  for (Label c = 0; c < std::min(std::ssize(examples), max_clusters); ++c) {
    for (const Index i : examples[c]) {
      std::vector<Entry>& row = grid.rows.emplace_back();
      row.push_back(i == examples[c].front() ? Entry::cluster(c, findings.name(c)) : Entry::indented(""));
      row.emplace_back(findings.table.id(i));
      for (const Column* column : shown) row.emplace_back(example_cell(*column, i));
    }
  }
  page.heading("Examples");
  page.table(std::ssize(examples) > max_clusters
                 ? format_text("Typical objects of the {} largest clusters", max_clusters)
                 : "Typical objects",
             format_text("These objects have a high confidence, and lie nearest to their cluster’s usual values.{}",
                         features > kMaxColumns ? " The features that separate most are shown." : ""),
             grid);
}

void add_typing_rule(Page& page, const Findings& findings) {
  const Result& result = findings.result;
  if (findings.profiles.empty() || !has_typing_rule(result, findings.table) ||
      result.partition.k() > kMaxClustersInRule)
    return;
  const TypingRule rule = typing_rule(result, findings.table, {.first_number = page_number(0)});
  if (rule.leaves.size() < 2) return;
  Grid grid{.header = {"Cluster", "If all of these hold", "Objects", "Of them, in the cluster"}, .text_columns = 2};
  std::vector<std::string> unreached;
  for (Label c = 0; c < result.partition.k(); ++c) {
    if (std::ranges::count(rule.leaves, c, &TypingRule::Leaf::cluster) == 0) unreached.push_back(findings.name(c));
  }
  for (const TypingRule::Leaf& leaf : rule.leaves) {
    grid.rows.push_back({Entry::cluster(leaf.cluster, findings.name(leaf.cluster)), Entry::lines(leaf.conditions),
                         percent(leaf.share), percent(leaf.precision)});
  }
  constexpr double kFaithful = 0.8;
  page.heading("Typing rule");
  page.paragraph(format_text(
      "This rule gives a new object its cluster from a few of its values. On objects that it was not fitted to, it "
      "agrees with the clustering {} of the time.{}{}",
      percent(rule.agreement),
      rule.agreement < kFaithful ? " So short a rule is only a rough guide here; a saved model uses every feature."
                                 : "",
      unreached.empty() ? "" : format_text(" It never gives cluster {}.", listed(unreached, "or"))));
  page.table("The rule",
             "Each object meets the conditions of exactly one row. The agreement is from fivefold cross-validation.",
             grid);
}

}  // namespace coterie
