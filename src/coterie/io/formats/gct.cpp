// GCT 1.2 and 1.3: a version, the sizes, a header, in 1.3 rows that annotate the samples, and a row for each gene.

#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/base/words.h"
#include "coterie/io/formats/formats.h"
#include "coterie/io/transpose.h"

namespace coterie::io {

Source read_gct(Sheet sheet, const ReadOptions& options) {
  constexpr Index kHeader = 2;
  sheet.drop_last_blank_rows();  // A spreadsheet leaves them.
  const auto size = [&](Index column) -> Index { return read_count("line 2 of a GCT file", sheet.cell(1, column)); };
  const bool annotated = sheet.cell(0, 0).starts_with("#1.3");
  const Index genes = size(0);
  const Index samples = size(1);
  const Index first_sample = 1 + (annotated ? size(2) : 1);
  const Index annotations = annotated ? size(3) : 0;
  // The line of sizes may be wider than a table of few samples.
  while (sheet.width() > 0 && sheet.columns.back().size() <= kHeader) sheet.columns.pop_back();
  if (sheet.height() != kHeader + 1 + annotations + genes || sheet.width() != first_sample + samples) {
    throw InputError("malformed_file", message("line 2 promises {} and {}, but the file has {} and {}",
                                               count_of(genes, "row"), count_of(samples, "sample"),
                                               std::max<Index>(0, sheet.height() - kHeader - 1 - annotations),
                                               std::max<Index>(0, sheet.width() - first_sample)));
  }
  for (Index row = kHeader; row < sheet.height() && !options.fill_rows; ++row) {
    if (sheet.rows[row].width >= sheet.width()) continue;
    throw InputError("ragged_row", message("{} has too few cells; if its last ones are missing, pass {}",
                                           sheet.place(row), option("fill_rows")));
  }
  Source columns;
  for (Index j = 0; j < sheet.width(); ++j) {
    TextColumn cells{std::string(sheet.cell(kHeader, j))};
    for (Index row = kHeader + 1; row < sheet.height(); ++row) {
      // The Connectivity Map's tools write -666 for a missing annotation.
      const bool is_absent = row <= kHeader + annotations && is_one_of(sheet.cell(row, j), {"-666", "-666.0"});
      cells.push_back(is_absent ? "" : sheet.cell(row, j));
    }
    sheet.columns[j] = {};
    columns.fields.push_back({.cells = std::move(cells)});
  }
  Source source = transpose_table(std::move(columns), first_sample, options);
  for (Index j = 1; j <= annotations && j < std::ssize(source.fields); ++j) source.fields[j].is_annotation = true;
  source.remarks.note("samples_in_columns", "GCT: the samples are the objects");
  return source;
}

}  // namespace coterie::io
