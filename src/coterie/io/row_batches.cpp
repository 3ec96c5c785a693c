#include "coterie/io/row_batches.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "coterie/base/positions.h"
#include "coterie/io/formats/matrix_market.h"
#include "coterie/io/read_table.h"
#include "coterie/io/source.h"
#include "coterie/io/summary.h"

namespace coterie::io {
namespace {

/// The first rows of a sheet, with any title and the header. They go before every later batch, so that its layout is
/// found as the first one's was.
Sheet lead_in_of(const Sheet& sheet) {
  constexpr Index kMaxRows = 200;
  constexpr Index kMinRows = 10;
  constexpr Index kMaxCells = 20'000;
  const Index rows = std::min(sheet.height(), std::clamp(kMaxCells / (1 + sheet.width()), kMinRows, kMaxRows));
  Sheet lead_in;
  lead_in.delimiter = sheet.delimiter;
  for (Index row = 0; row < rows; ++row) {
    for (Index j = 0; j < sheet.width(); ++j) lead_in.put(j, sheet.cell(row, j));
    lead_in.end_row(sheet.rows[row].line, sheet.rows[row].width);
  }
  return lead_in;
}

class BatchReader {
 public:
  BatchReader(ReadOptions options, bool with_cells, const std::function<void(RowBatch&)>& use)
      : options_(std::move(options)), with_cells_(with_cells), use_(use) {}

  /// Passes on the rows of a sheet that is not the whole table, and leaves just the lead-in there. A table whose
  /// objects are in its columns must be read whole, and is left alone.
  void drain(Sheet& sheet) {
    if (!lead_in_) learn_layout(sheet);
    if (!can_stream_) return;
    pass_on(objects_of(std::exchange(sheet, lead_in_of(*lead_in_)), options_));
  }

  void pass_on(Source source) {
    RowBatch batch;
    Reading reading = examine(std::move(source), options_, with_cells_ ? &batch.cells : nullptr);
    if (passed_ == 0) {
      summarise(reading);
      settle_ids(reading);
    }
    const Index repeated = passed_ == 0 ? 0 : lead_in_objects_;
    std::vector<Index> rows = iota(repeated, reading.rows);
    batch.table = repeated == 0 ? std::move(reading.table) : reading.table.select(rows);
    for (TextColumn& column : batch.cells) column.slice(repeated, reading.rows);
    for (Index& row : rows) row += passed_ - repeated;
    passed_ += std::ssize(rows);
    batch.table.source_rows = std::move(rows);
    batch.table.missing_codes = options_.missing;
    use_(batch);
  }

 private:
  void learn_layout(const Sheet& sheet) {
    lead_in_ = lead_in_of(sheet);
    try {
      const Source source = objects_of(lead_in_of(sheet), options_);
      lead_in_objects_ = source.rows();
      can_stream_ = !source.is_transposed;
    } catch (const InputError&) {
      can_stream_ = false;  // The whole table is read, and then either has the same fault or explains it.
    }
  }

  /// A column is taken for the IDs by its cells, which differ from batch to batch.
  void settle_ids(const Reading& reading) {
    const auto found = std::ranges::find(reading.unused, Role::id, &UnusedColumn::role);
    if (options_.id.empty()) options_.id = found == reading.unused.end() ? "none" : found->name;
  }

  ReadOptions options_;
  bool with_cells_;
  const std::function<void(RowBatch&)>& use_;
  std::optional<Sheet> lead_in_;
  bool can_stream_ = false;
  Index lead_in_objects_ = 0;
  Index passed_ = 0;
};

}  // namespace

void read_batches(const std::string& path, const ReadOptions& options, Index bytes, bool with_cells,
                  const std::function<void(RowBatch&)>& use) {
  const std::string file = table_file(path);
  const ReadOptions named = with_10x_names(file, options);
  BatchReader reader(named, with_cells, use);
  with_file(file, [&](std::istream& in) {
    auto content = read_format(in, named, {bytes, [&](Sheet& sheet) { reader.drain(sheet); }});
    reader.pass_on(objects_of(std::move(content), named));
  });
}

}  // namespace coterie::io
