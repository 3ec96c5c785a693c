#pragma once

#include <string_view>
#include <vector>

#include "coterie/parse/cells/rules.h"

namespace coterie {

/// The different cells of a column, so that each is examined once. It looks into the column and the rules.
struct DistinctCells {
  struct Cell {
    std::string_view text;
    Index first_row;
    Index count;
  };

  DistinctCells(const TextColumn& source, const CellRules& cell_rules);

  /// A value for each row, from a value for each distinct cell.
  template <class Value>
  [[nodiscard]] std::vector<Value> per_row(const std::vector<Value>& values, const Value& if_missing) const {
    std::vector<Value> rows;
    rows.reserve(of_row.size());
    for (const int cell : of_row) rows.push_back(cell < 0 ? if_missing : values[cell]);
    return rows;
  }

  /// The number of rows whose cell passes the test.
  template <class Test>
  [[nodiscard]] Index count_if(Test test) const {
    Index rows = 0;
    for (const Cell& cell : cells) rows += test(cell.text) ? cell.count : 0;
    return rows;
  }

  [[nodiscard]] char decimal_of(const Cell& cell) const { return rules.decimal_of(column, cell.first_row); }

  [[noreturn]] void reject(const Cell& cell, std::string code, const Message& complaint) const {
    rules.reject(column, cell.first_row, std::move(code), complaint);
  }

  const TextColumn& column;
  const CellRules& rules;
  std::vector<Cell> cells;  ///< In order of appearance, without the missing ones.
  std::vector<int> of_row;  ///< A place in `cells`, or -1.
  Index present = 0;        ///< The rows that are not missing.
};

}  // namespace coterie
