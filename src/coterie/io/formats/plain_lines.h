#pragma once

// The fast path for delimited text. Lines without quotes can be split without knowing what came before them, so blocks
// of them are split on all threads. libcsv, which reads every other block, defines what the result must be.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/base/words.h"
#include "coterie/io/csv_writer.h"
#include "coterie/io/sheet.h"

namespace coterie::io {

/// A cell without the white space around it, and without the apostrophe that CsvWriter puts before a formula.
[[nodiscard]] inline std::string_view cell_content(std::string_view cell) {
  const bool is_clean = cell.empty() || (is_digit(cell.back()) && cell.front() > '\'' && is_ascii(cell.front()));
  return is_clean ? cell : without_apostrophe(trim(cell));
}

/// Consecutive lines of a file.
struct LineBlock {
  struct Row {
    std::uint32_t first_cell;  ///< A position in `starts`.
    std::uint32_t width;
    std::uint32_t line;  ///< Within the block, from 0.
  };

  std::string text;

  // The rest is set by `split`.
  bool is_plain = false;              ///< It ends with a line, and has no quotes and no cell beyond the limit.
  std::vector<std::uint32_t> starts;  ///< Of the cells. Each ends one byte before the next starts.
  std::vector<Row> rows;
  Index lines = 0;
  Index width = 0;
  Index filled_width = 0;  ///< Up to the last column that has a cell that is not empty.

  void split(char delimiter);

  [[nodiscard]] std::string_view cell(const Row& row, Index column) const;
};

/// Appends the rows of plain blocks, the first of which starts at `line`, and returns the line after them.
[[nodiscard]] Index append_plain_blocks(std::span<const LineBlock> blocks, Index line, Sheet& sheet);

}  // namespace coterie::io
