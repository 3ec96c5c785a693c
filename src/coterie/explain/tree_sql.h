#pragma once

#include <string>
#include <vector>

#include "coterie/explain/decision_tree.h"
#include "coterie/explain/sql_dialect.h"

namespace coterie {

/// The columns that SQL can ask about, with the values that it sees there. A tree that is fitted to them does in a
/// database what it does here. If SQL can ask about none, they all stay.
[[nodiscard]] std::vector<Column> as_in_database(std::vector<Column> columns);

/// The heading under which a database holds what a split asks about.
[[nodiscard]] std::string heading_asked(const Split& split, const Column& column);

/// The tree as one CASE expression, whose clusters start at `first_number`. The table gives the columns and the missing
/// codes.
[[nodiscard]] std::string tree_in_sql(const DecisionTree& tree, const Table& table, const SqlDialect& dialect,
                                      Index first_number);

}  // namespace coterie
