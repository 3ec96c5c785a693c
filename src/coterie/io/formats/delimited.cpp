#include <csv.h>

#include <exception>
#include <map>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/words.h"
#include "coterie/io/formats/formats.h"
#include "coterie/io/formats/plain_lines.h"
#include "coterie/io/limits.h"
#include "coterie/parse/cells/numbers.h"

namespace coterie::io {
namespace {

bool is_strict_csv(std::string_view line, char delimiter) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  csv_set_delim(&parser, delimiter);
  const bool is_valid = csv_parse(&parser, line.data(), line.size(), nullptr, nullptr, nullptr) == line.size() &&
                        csv_fini(&parser, nullptr, nullptr, nullptr) == 0;
  csv_free(&parser);
  return is_valid;
}

/// R's write.table writes a quote within a cell as \", where RFC 4180 has "". A line is rewritten only if that makes
/// it valid, so that "C:\data\" stays as it is.
void double_escaped_quotes(std::string& text, char delimiter) {
  constexpr std::string_view kEscaped = "\\\"";
  for (std::size_t at = 0; (at = text.find(kEscaped, at)) != std::string::npos;) {
    const std::size_t begin = text.find_last_of("\r\n", at) + 1;
    at = std::min(text.find_first_of("\r\n", at), text.size());
    std::string line = text.substr(begin, at - begin);
    if (is_strict_csv(line, delimiter)) continue;
    for (std::size_t quote = 0; (quote = line.find(kEscaped, quote)) != std::string::npos;) line[quote] = '"';
    if (is_strict_csv(line, delimiter)) text.replace(begin, line.size(), line);
  }
}

/// Gathers the cells of consecutive blocks into a sheet.
class Splitter {
 public:
  Splitter(char delimiter, Index first_line) : line_(first_line), row_line_(first_line) {
    csv_init(&parser_, CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser_, delimiter);
    csv_set_blk_size(&parser_, 1 << 12);
    sheet.delimiter = delimiter;
  }
  ~Splitter() { csv_free(&parser_); }
  Splitter(const Splitter&) = delete;
  Splitter& operator=(const Splitter&) = delete;

  /// Takes the fast path for each run of plain blocks that does not start within a quoted cell.
  void feed(std::span<LineBlock> blocks) {
    for (auto block = blocks.begin(); block != blocks.end();) {
      if (!block->is_plain || !at_line_start_) {
        feed(std::move(block++->text));
        continue;
      }
      const auto end = std::ranges::find(block, blocks.end(), false, &LineBlock::is_plain);
      row_line_ = line_ = append_plain_blocks({block, end}, line_, sheet);
      last_end_ = 0;
      block = end;
    }
  }

  void feed(std::string piece) {
    if (piece.empty()) return;
    if (sheet.delimiter == ' ') std::ranges::replace(piece, '\t', ' ');
    any_quotes_ = any_quotes_ || contains(piece, "\"");
    if (any_quotes_) double_escaped_quotes(piece, sheet.delimiter);
    // The last byte goes alone, to learn whether it ends a row.
    parse({piece.data(), piece.size() - 1});
    at_line_start_ = false;
    parse({&piece.back(), 1});
    if (failure_) std::rethrow_exception(failure_);
    if (csv_get_buffer_size(&parser_) > kMaxCellBytes + (1 << 14)) {
      throw InputError("unclosed_quote",
                       message("line {} has a quote that is never closed, or a cell beyond the limit of {} bytes",
                               line_, kMaxCellBytes));
    }
  }

  void finish() {
    // Strict mode finds a quote that is still open. It was off until now, since it would also refuse a cell such as 5".
    csv_set_opts(&parser_, csv_get_opts(&parser_) | CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser_, on_cell, on_line_end, this) != 0) reject_quote();
    if (failure_) std::rethrow_exception(failure_);
  }

  [[nodiscard]] bool is_between_rows() const { return at_line_start_; }

  Sheet sheet;

 private:
  void parse(std::string_view bytes) {
    if (csv_parse(&parser_, bytes.data(), bytes.size(), on_cell, on_line_end, this) < bytes.size())
      throw std::bad_alloc();
  }

  /// No exception may pass through C.
  template <class Step>
  void attempt(Step step) {
    try {
      if (!failure_) step();
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  static void on_cell(void* cell, std::size_t size, void* self) {
    auto& splitter = *static_cast<Splitter*>(self);
    if (cell == nullptr && splitter.sheet.delimiter == ' ') return;
    splitter.attempt([&] { splitter.add_cell({static_cast<const char*>(cell), size}); });
  }

  static void on_line_end(int end, void* self) {
    auto& splitter = *static_cast<Splitter*>(self);
    splitter.attempt([&] { splitter.end_line(end); });
  }

  void add_cell(std::string_view cell) {
    if (any_quotes_ && contains(cell, "\n")) {
      // A quote that was left open runs on to the next one, over whole rows.
      const Index delimiters = std::ranges::count(cell, sheet.delimiter);
      if (contains(cell, "\"") && delimiters > 0 && delimiters + 1 >= sheet.width()) reject_quote();
      line_ += std::ranges::count(cell, '\n');
    }
    cell = cell_content(cell);
    if (sheet.delimiter == ' ' && column_ == 0 && cell == "#") {
      after_hash_ = true;  // The mark of a comment takes no column.
    } else if (std::exchange(after_hash_, false)) {
      sheet.put(column_++, "#" + std::string(cell));
    } else {
      sheet.put(column_++, cell);
    }
    if (column_ > kMaxColumns) check_shape(1, column_);
  }

  void end_line(int end) {
    if (end != '\n' || last_end_ != '\r' || column_ > 0) ++line_;
    if (column_ > 0) sheet.end_row(row_line_, column_);
    row_line_ = line_;
    column_ = 0;
    last_end_ = end;
    at_line_start_ = true;
    after_hash_ = false;
  }

  [[noreturn]] void reject_quote() const {
    throw InputError(
        "unclosed_quote",
        message("line {} has a quote that is never closed; close it, or write a quote within a cell twice", line_));
  }

  csv_parser parser_{};
  Index line_;
  Index row_line_;
  Index column_ = 0;
  int last_end_ = 0;
  bool at_line_start_ = true;
  bool any_quotes_ = false;
  bool after_hash_ = false;
  std::exception_ptr failure_;
};

/// The first hundred lines, or fewer if they are very long.
std::string first_lines(Text& text) {
  constexpr int kLines = 100;
  constexpr int kMinLines = 5;
  constexpr std::size_t kMaxBytes = 1 << 18;
  std::size_t end = 0;
  for (int line = 0; line < kLines && (line < kMinLines || end < kMaxBytes); ++line) {
    const std::string_view ahead = text.peek(end + kMaxCellBytes);
    const std::size_t line_end = ahead.find_first_of("\r\n", end + 1);
    if (line_end == std::string_view::npos) return std::string(ahead) + '\n';
    end = line_end + 1;
  }
  return std::string(text.peek(end).substr(0, end));
}

/// How well a delimiter suits the lines: the fraction of them that have the commonest width, and as a tie-break the
/// fraction of cells that are numbers. 0 if it does not suit them at all.
double suitability(const std::string& lines, char delimiter) {
  Splitter splitter(delimiter, 1);
  try {
    splitter.feed(lines);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the rows before the fault still tell.
  }
  const Sheet& sheet = splitter.sheet;
  std::map<Index, double> widths;
  double cells = 0;
  double numbers = 0;
  double split = 0;
  double rows = 0;
  for (Index row = 0; row < sheet.height(); ++row) {
    Index width = sheet.rows[row].width;
    // R writes no heading above the row names, and quotes the other headings.
    if (row == 0 && lines.starts_with('"') && sheet.height() > 1 && sheet.rows[1].width == width + 1) ++width;
    if (sheet.cell(row, 0).starts_with('#') && sheet.cell(sheet.height() - 1, 0).substr(0, 1) != "#") continue;
    ++rows;
    if (width < 2) continue;
    ++widths[width];
    ++split;
    constexpr Index kSampledCells = 50;
    cells += static_cast<double>(std::min(width, kSampledCells));
    for (Index j = 0; j < std::min(width, kSampledCells); ++j) {
      numbers += read_number(sheet.cell(row, j)) || read_number(sheet.cell(row, j), ',') ? 1 : 0;
    }
  }
  if (widths.empty()) return 0;
  const double regular =
      std::ranges::max_element(widths, {}, [](const auto& entry) { return entry.second; })->second / rows;
  // Spaces and bars are common within cells, so they must do better than the others.
  const bool is_usual = delimiter != ' ' && delimiter != '|';
  const bool suits = is_usual ? 4 * split > rows : regular == 1 || 2 * numbers > cells;
  return suits ? regular + (0.001 * numbers / cells) : 0;
}

char find_delimiter(Text& text) {
  const std::string lines = first_lines(text);
  char best = ',';
  double best_score = 0;
  for (const char delimiter : {'\t', ';', ',', ' ', '|'}) {
    const double score = contains(lines, {&delimiter, 1}) ? suitability(lines, delimiter) : 0;
    if (score <= best_score) continue;
    best = delimiter;
    best_score = score;
  }
  return best;
}

/// Cuts a text into blocks that end where a line does.
class BlockReader {
 public:
  /// A block of a wide table still gets several dozen lines, since each of its columns is appended by itself.
  explicit BlockReader(Text& text) : text_(text) {
    constexpr std::size_t kLines = 64;
    const std::string_view start = text.peek(min_bytes_);
    const std::size_t line = std::min(start.find_first_of("\r\n", start.find_first_of("\r\n") + 2), start.size()) / 2;
    min_bytes_ = std::clamp<std::size_t>(kLines * line, min_bytes_, 1 << 20);
  }

  /// Replaces the blocks with the next few, reusing their memory. None are left at the end of the text.
  void read(std::vector<LineBlock>& blocks) {
    constexpr std::size_t kBlocks = 8;
    std::size_t count = 0;
    for (; count < kBlocks && !at_end_; ++count) {
      if (count == blocks.size()) blocks.emplace_back();
      read(blocks[count].text);
    }
    blocks.resize(count);
  }

 private:
  void read(std::string& block) {
    constexpr std::size_t kMaxBytes = 1 << 24;  // A longer line is cut, and libcsv reads it.
    block = rest_;
    rest_.clear();
    while (block.size() < kMaxBytes) {
      const std::string piece = text_.next();
      at_end_ = piece.empty();
      if (at_end_) return;
      // A carriage return at the very end may be half of a line end.
      const std::size_t end = piece.find_last_of("\r\n", piece.size() - (piece.ends_with('\r') ? 2 : 1));
      if (end == std::string::npos || piece.size() == 1 || block.size() + end < min_bytes_) {
        block += piece;
        continue;
      }
      block.append(piece, 0, end + 1);
      rest_.assign(piece, end + 1);
      return;
    }
    if (block.ends_with('\r')) {
      block.pop_back();
      rest_ = "\r";
    }
  }

  Text& text_;
  std::size_t min_bytes_ = 1 << 16;
  std::string rest_;
  bool at_end_ = false;
};

}  // namespace

Sheet read_delimited(Text& text, char delimiter, Index first_line, const SheetDrain& drain) {
  if (delimiter == 0) delimiter = find_delimiter(text);
  Splitter splitter(delimiter, first_line);
  BlockReader reader(text);
  std::vector<LineBlock> blocks;
  std::vector<LineBlock> next;
  Index bytes = 0;
  for (reader.read(blocks); !blocks.empty(); blocks.swap(next)) {
    if (bytes >= drain.bytes && splitter.is_between_rows()) {
      drain.take(splitter.sheet);
      bytes = 0;
    }
    for (const LineBlock& block : blocks) bytes += std::ssize(block.text);
    // One thread reads on while the others split.
    parallel_for(std::ssize(blocks) + 1, [&](Index i) {
      if (i == 0) return reader.read(next);
      blocks[i - 1].split(delimiter);
    });
    splitter.feed(blocks);
  }
  splitter.finish();
  return std::move(splitter.sheet);
}

}  // namespace coterie::io
