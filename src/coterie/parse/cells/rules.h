#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/base/diagnostic.h"
#include "coterie/parse/text_column.h"

namespace coterie {

enum class CellKind : std::uint8_t { missing, number, date, symbolic, text };

/// What holds for every cell of a table.
struct CellRules {
  char decimal = '.';
  std::vector<std::string> missing;             ///< Besides the usual words: "99", or "q*=-1" for some columns.
  std::function<std::string(Index row)> place;  ///< For messages. Without it, a message refers to the row.
  bool as_is = false;                           ///< If so, times and bounds such as "<0.5" are not read as numbers.

  /// The rules with only the missing codes that hold for this column.
  [[nodiscard]] CellRules for_column(std::string_view name) const;

  /// The decimal mark of one cell, which for a declared number is a point.
  [[nodiscard]] char decimal_of(const TextColumn& cells, Index row) const {
    return cells.type(row) == CellType::number ? '.' : decimal;
  }

  /// Whether the cell is one of `missing`, in any case.
  [[nodiscard]] bool is_missing_code(std::string_view cell) const;

  /// Empty, NA, n/a, #N/A, <NA>, NaN, null, ?, a spreadsheet's error or one of `missing`, in any case.
  [[nodiscard]] bool is_missing(std::string_view cell) const;

  /// What a cell looks like on its own, under either decimal mark. A dash is missing, and a code is text.
  [[nodiscard]] CellKind kind_of(std::string_view cell) const;

  /// "row 7, column 'age'".
  [[nodiscard]] Message address(std::string_view column, Index row) const;

  /// Throws an InputError that says "row 7, column 'age': 'old' " and the complaint.
  [[noreturn]] void reject(const TextColumn& cells, Index row, std::string code, const Message& complaint) const;
};

/// What a spreadsheet that is saved as text has for a failed formula: "#DIV/0!" or, in French, "#VALEUR!".
[[nodiscard]] bool is_spreadsheet_error(std::string_view cell);

/// Stands for a missing value among numbers, though it is a category among words.
[[nodiscard]] bool is_dash(std::string_view cell);

/// Whether the cells are the rising numbers of ticked boxes, such as "2" and "1,3", which are no decimal numbers.
[[nodiscard]] bool holds_ticked_codes(const TextColumn& cells);

/// The decimal mark of most of the cells that are numbers under only one mark. If the only cells with a mark are like
/// "1,234", which is a number under both, it throws. "1.234" counts as such a cell only if `commas_are_likely`,
/// or if its column also has whole numbers such as "414".
[[nodiscard]] char find_decimal_mark(std::span<const TextColumn* const> columns, const CellRules& rules,
                                     bool commas_are_likely = false);

}  // namespace coterie
