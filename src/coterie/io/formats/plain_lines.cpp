#include "coterie/io/formats/plain_lines.h"

#include <array>

#include "coterie/base/parallel.h"
#include "coterie/data/cells/words.h"
#include "coterie/io/csv_writer.h"
#include "coterie/io/limits.h"

namespace coterie::io {
namespace {

/// Puts 0 and the position after each delimiter and line end into `starts`, and returns how many there are. The inner
/// loop has no branch, since the processor could not predict where cells end.
std::size_t find_cell_starts(std::string_view text, char delimiter, std::vector<std::uint32_t>& starts) {
  constexpr std::size_t kRun = 1 << 12;
  std::array<std::uint8_t, 256> ends_cell{};
  ends_cell['\n'] = ends_cell['\r'] = ends_cell.at(static_cast<unsigned char>(delimiter)) = 1;
  std::size_t count = 1;
  for (std::size_t begin = 0; begin < text.size(); begin += kRun) {
    const std::size_t end = std::min(begin + kRun, text.size());
    if (starts.size() < count + end - begin) starts.resize(2 * (count + end - begin));
    std::uint32_t* const found = starts.data();
#pragma GCC unroll 8
    for (std::size_t at = begin; at < end; ++at) {
      found[count] = static_cast<std::uint32_t>(at + 1);
      count += ends_cell[static_cast<unsigned char>(text[at])];
    }
  }
  return count;
}

void append_column(const LineBlock& block, Index j, Index height, TextColumn& column) {
  for (const LineBlock::Row& row : block.rows) {
    const std::string_view cell = j < row.width ? block.cell(row, j) : std::string_view();
    if (!cell.empty()) {
      if (column.size() != height) column.slice(0, height);
      column.push_back(cell);
    }
    ++height;
  }
}

}  // namespace

std::string_view cell_content(std::string_view cell) {
  const bool is_clean = cell.empty() || (is_digit(cell.back()) && cell.front() > '\'' && is_ascii(cell.front()));
  return is_clean ? cell : without_apostrophe(trim(cell));
}

std::string_view LineBlock::cell(const Row& row, Index column) const {
  const std::uint32_t* const start = &starts[row.first_cell + column];
  return cell_content({text.data() + start[0], start[1] - start[0] - 1});
}

void LineBlock::split(char delimiter) {
  rows.clear();
  lines = filled_width = 0;
  is_plain = delimiter != ' ' && (text.ends_with('\n') || text.ends_with('\r')) && !contains(text, "\"");
  if (!is_plain) return;
  const auto count = static_cast<std::uint32_t>(find_cell_starts(text, delimiter, starts));
  for (std::uint32_t next = 1, first = 0; next < count; ++next) {
    if (starts[next] - starts[next - 1] > kMaxCellBytes) is_plain = false;
    const std::uint32_t end = starts[next] - 1;
    if (text[end] == delimiter) continue;
    const Row row{first, next - first, static_cast<std::uint32_t>(lines)};
    first = next;
    if (text[end] == '\n' && end > 0 && text[end - 1] == '\r') continue;
    ++lines;
    if (row.width == 1 && text.find_first_not_of(" \t", starts[row.first_cell]) == end) continue;
    rows.push_back(row);
    for (Index width = row.width; width > filled_width; --width) {
      if (!cell(row, width - 1).empty()) filled_width = width;
    }
  }
}

Index append_plain_blocks(std::span<const LineBlock> blocks, Index line, Sheet& sheet) {
  const Index top = sheet.height();
  Index width = 0;
  for (const LineBlock& block : blocks) {
    Sheet::Row* added = sheet.rows.extend(std::ssize(block.rows));
    for (const LineBlock::Row& row : block.rows) {
      if (row.width > kMaxColumns) check_shape(1, row.width);
      *added++ = {static_cast<std::uint32_t>(line + row.line), row.width};
    }
    line += block.lines;
    width = std::max(width, block.filled_width);
  }
  sheet.extend_to(width);
  constexpr Index kTasks = 8;
  parallel_blocks(width, std::max<Index>(1, (width + kTasks - 1) / kTasks), [&](Index begin, Index end) {
    Index height = top;
    for (const LineBlock& block : blocks) {
      for (Index j = begin; j < std::min(end, block.filled_width); ++j) {
        // Neighbouring columns share cache lines, so each grows in a variable of this thread.
        TextColumn column = std::move(sheet.columns[j]);
        append_column(block, j, height, column);
        sheet.columns[j] = std::move(column);
      }
      height += std::ssize(block.rows);
    }
  });
  return line;
}

}  // namespace coterie::io
