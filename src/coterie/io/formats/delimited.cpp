#include <csv.h>

#include <exception>
#include <map>

#include "coterie/base/message.h"
#include "coterie/data/cells/numbers.h"
#include "coterie/data/cells/words.h"
#include "coterie/io/csv_writer.h"
#include "coterie/io/formats/formats.h"
#include "coterie/io/limits.h"

namespace coterie::io {
namespace {

/// Feeds libcsv, and gathers its cells into a sheet.
class Splitter {
 public:
  Splitter(char delimiter, Index first_line) : line_(first_line), row_line_(first_line) {
    csv_init(&parser_, CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser_, delimiter);
    csv_set_blk_size(&parser_, 1 << 14);
    sheet.delimiter = delimiter;
  }
  ~Splitter() { csv_free(&parser_); }
  Splitter(const Splitter&) = delete;
  Splitter& operator=(const Splitter&) = delete;

  void feed(std::string piece) {
    if (sheet.delimiter == ' ') std::ranges::replace(piece, '\t', ' ');
    any_quotes_ = any_quotes_ || contains(piece, "\"");
    if (csv_parse(&parser_, piece.data(), piece.size(), on_cell, on_line_end, this) < piece.size()) {
      throw std::bad_alloc();
    }
    if (failure_) std::rethrow_exception(failure_);
    if (csv_get_buffer_size(&parser_) > kMaxCellBytes + (1 << 14)) {
      throw InputError("unclosed_quote",
                       message("line {} has a quote that is never closed, or a cell beyond the limit of {} bytes",
                               line_, kMaxCellBytes));
    }
  }

  void finish() {
    // Strict only here, since 5" is an ordinary thing to type.
    csv_set_opts(&parser_, csv_get_opts(&parser_) | CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser_, on_cell, on_line_end, this) != 0) reject_quote();
    if (failure_) std::rethrow_exception(failure_);
  }

  Sheet sheet;

 private:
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
    if (!cell.empty() && !(is_digit(cell.back()) && cell.front() > '\'')) cell = without_apostrophe(trim(cell));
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
    after_hash_ = false;
  }

  [[noreturn]] void reject_quote() const {
    throw InputError("unclosed_quote", message("line {} has a quote that is never closed", line_));
  }

  csv_parser parser_{};
  Index line_;
  Index row_line_;
  Index column_ = 0;
  int last_end_ = 0;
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

/// How well a delimiter suits the lines: the share of them that have the commonest width, and as a tie-break the
/// share of cells that are numbers. 0 if it does not suit them at all.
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
    const Index width = sheet.rows[row].width;
    if (sheet.cell(row, 0).starts_with('#') && sheet.cell(sheet.height() - 1, 0).substr(0, 1) != "#") continue;
    ++rows;
    if (width < 2) continue;
    ++widths[width];
    ++split;
    cells += static_cast<double>(width);
    for (Index j = 0; j < width; ++j) {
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

}  // namespace

Sheet read_delimited(Text& text, char delimiter, Index first_line) {
  Splitter splitter(delimiter == 0 ? find_delimiter(text) : delimiter, first_line);
  for (std::string piece = text.next(); !piece.empty(); piece = text.next()) splitter.feed(std::move(piece));
  splitter.finish();
  return std::move(splitter.sheet);
}

}  // namespace coterie::io
