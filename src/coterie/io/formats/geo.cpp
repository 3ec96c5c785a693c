// A series matrix of the Gene Expression Omnibus: !Series_ lines about the study, !Sample_ lines with a cell for each
// sample, and between two marker lines a table with a row for each probe.

#include <map>

#include "coterie/base/words.h"
#include "coterie/io/formats/formats.h"
#include "coterie/io/limits.h"
#include "coterie/io/transpose.h"

namespace coterie::io {
namespace {

Index find_row(const Sheet& sheet, std::string_view marker) {
  Index row = 0;
  while (row < sheet.height() && sheet.cell(row, 0) != marker) ++row;
  return row;
}

/// Variables that describe the samples, in order of appearance.
class SampleAnnotations {
 public:
  explicit SampleAnnotations(Index samples) : samples_(samples) {}

  /// Several lines may give a sample the same variable. Their texts are joined.
  void add(std::string_view name, Index sample, std::string_view value) {
    const auto [entry, is_new] = positions_.try_emplace(std::string(name), names.size());
    if (is_new) {
      check_shape(std::ssize(names) + 1, 3 * samples_);  // A string takes the room of three cells.
      names.emplace_back(name);
      values.emplace_back(samples_);
    }
    std::string& cell = values[entry->second][sample];
    cell.append(cell.empty() || value.empty() ? "" : " ").append(value);
  }

  std::vector<std::string> names;
  std::vector<std::vector<std::string>> values;

 private:
  Index samples_;
  std::map<std::string, std::size_t> positions_;
};

/// The characteristics come first, since they are what the study recorded. Each is written as "name: value", and a
/// sample that lacks one has its later ones on earlier lines.
SampleAnnotations read_sample_lines(const Sheet& sheet, Index end, Index samples) {
  SampleAnnotations annotations(samples);
  for (const bool wants_characteristics : {true, false}) {
    for (Index row = 0; row < end; ++row) {
      std::string_view name = sheet.cell(row, 0);
      if (take_prefix(name, {"!Sample_"}).empty() || name.starts_with("characteristics") != wants_characteristics)
        continue;
      for (Index sample = 0; sample < samples; ++sample) {
        const std::string_view cell = sheet.cell(row, sample + 1);
        const std::size_t colon = wants_characteristics ? cell.find(':') : std::string_view::npos;
        if (colon != std::string_view::npos) {
          // An array with two channels holds two samples, each with characteristics of its own.
          const std::string_view channel = name.ends_with("_ch2") ? ":ch2" : "";
          annotations.add(std::string(trim(cell.substr(0, colon))).append(channel), sample,
                          trim(cell.substr(colon + 1)));
        } else if (!cell.empty()) {
          annotations.add(name, sample, cell);
        }
      }
    }
  }
  return annotations;
}

}  // namespace

Source read_geo(Sheet sheet, const ReadOptions& options) {
  const Index header = find_row(sheet, "!series_matrix_table_begin") + 1;
  const Index end = find_row(sheet, "!series_matrix_table_end");
  const Index count_row = find_row(sheet, "!Sample_data_row_count");
  const bool has_all_rows = count_row < header && sheet.cell(count_row, 1) == std::to_string(end - header - 1);
  if ((end == sheet.height() && !has_all_rows) || header > end) {
    throw InputError("malformed_file", "it is a GEO series matrix that is cut short; download it again");
  }
  if (end <= header + 1 || sheet.rows[header].width < 2) {
    throw InputError("empty_file",
                     "it is a GEO series matrix without values, as those of sequencing studies are; "
                     "the counts are among the series' supplementary files");
  }
  const Index width = sheet.rows[header].width;
  for (Index row = header + 1; row < end; ++row) {
    if (sheet.rows[row].width == width || (options.fill_rows && sheet.rows[row].width < width)) continue;
    throw InputError("ragged_row", message("{} has {} but {} has {}", sheet.place(row),
                                           count_of(sheet.rows[row].width, "cell"), sheet.place(header), width));
  }
  const SampleAnnotations annotations = read_sample_lines(sheet, header, width - 1);
  Source columns;
  for (Index j = 0; j < std::min(width, sheet.width()); ++j) {
    TextColumn& cells = sheet.columns[j];
    cells.name = sheet.cell(header, j);
    cells.slice(header + 1, end);
    for (std::size_t a = 0; a < annotations.names.size(); ++a) {
      cells.push_back(j == 0 ? annotations.names[a] : annotations.values[a][j - 1]);
    }
    columns.fields.push_back({.cells = std::move(cells)});
  }
  if (columns.fields.empty()) throw InputError("empty_file", "it is empty");
  Source source = transpose_table(std::move(columns), 1, options);
  for (Index j = end - header; j < std::ssize(source.fields); ++j) source.fields[j].is_annotation = true;
  source.remarks.note("samples_in_columns", "GEO series matrix: the samples are the objects");
  return source;
}

}  // namespace coterie::io
