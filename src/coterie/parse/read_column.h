#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/data/table.h"
#include "coterie/parse/cells/rules.h"

namespace coterie {

/// The type that a user gives a column.
struct DeclaredType {
  ColumnType type = ColumnType::numeric;
  std::vector<std::string> order;  ///< An ordinal's levels, rising. Numbers need none.

  /// A type's name, or "ordinal:low<medium<high".
  [[nodiscard]] static DeclaredType parse(std::string_view declaration);
};

struct ColumnReading {
  std::optional<Column> column;
  std::string why_not;  ///< Where there is no column: "empty", "dates" or "free text".
  Remarks remarks;
  bool has_leading_zeros = false;  ///< Its cells are all digits, and some are like "0123".
  bool is_declared = false;        ///< The user gave its type, so nothing else is made of it.
  bool is_chosen = false;          ///< The user asked for it, so it is not left out.
};

/// Finds the type of a column from its cells, by the rules in docs/reference/input.md. A word among numbers, a reversed
/// interval and the like are refused by cell.
[[nodiscard]] ColumnReading infer_column(const TextColumn& cells, const CellRules& table_rules = {});

/// Reads a column of a known type, and refuses a cell that is not of it.
[[nodiscard]] Column read_column(const TextColumn& cells, const DeclaredType& declared, const CellRules& table_rules,
                                 Remarks& remarks);

/// Reads new cells of a training column, in its type and levels. An unseen category is missing.
[[nodiscard]] Column read_column_like(const Column& like, const TextColumn& cells, const CellRules& rules,
                                      Remarks& remarks);

/// An annotation that has only a few whole numbers, such as a batch, becomes categories. Any other stays as it is.
[[nodiscard]] Column as_annotation(Column column);

/// Warns of categories that count as different although they look alike, such as "AA" and "aa".
void warn_of_lookalikes(const Column& column, Remarks& remarks);

}  // namespace coterie
