#pragma once

#include <string>
#include <vector>

#include "coterie/data/table.h"
#include "coterie/result/result.h"

namespace coterie {

/// A small decision tree that gives most objects their cluster from a few of their values, without coterie.
struct TypingRule {
  /// One way through the tree. Each object meets the conditions of exactly one leaf.
  struct Leaf {
    std::vector<std::string> conditions;  ///< "spend is over 120"; none if the tree has no other leaf.
    Label cluster = 0;                    ///< The cluster that the leaf gives, from 0.
    double share = 0;                     ///< The share of all objects that meet the conditions.
    double precision = 0;                 ///< The share of those that are in the cluster.
  };

  std::vector<Leaf> leaves;  ///< By cluster, then by falling share.

  /// One CASE expression, whose value is the cluster's number. It asks about the columns as their file has them, with
  /// its headings, spellings and codes. A missing value should be NULL or one of the table's missing codes.
  std::string sql;

  /// The share of the objects that get their own cluster from a tree that was fitted without them, in fivefold
  /// cross-validation.
  double agreement = 0;
};

struct RuleOptions {
  std::string sql = "standard";  ///< The dialect: one of `sql_dialects`.
  Index first_number = 1;        ///< The number that the SQL gives the first cluster.
};

[[nodiscard]] std::vector<std::string> sql_dialects();

/// Whether there are clusters to tell apart, and a column that a rule can ask about: one of numbers, intervals,
/// categories or sets.
[[nodiscard]] bool has_typing_rule(const Result& result, const Table& table);

/// The rule for the table that was clustered. It has at most ten leaves or, for more than five clusters, two for each
/// up to 64. It follows the result's weights, and is fitted to a sample of 25,000 rows of a larger table. Throws
/// InputError unless `has_typing_rule`.
[[nodiscard]] TypingRule typing_rule(const Result& result, const Table& table, const RuleOptions& options = {});

}  // namespace coterie
