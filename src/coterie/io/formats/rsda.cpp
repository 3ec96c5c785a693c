// RSDA's CSV. A variable is a block of cells that opens with a marker, in the header and in every row:
//
//   numeric          $C;name                 $C;x
//   interval         $I;name;name            $I;lower;upper
//   set              $S;name;a;b             $S;2;0;1
//   weighted set     $M;name;a;b             $M;2;0.4;0.6
//   histogram        $H;name;[0 : 1];[1 : 2] $H;2;0.4;0.6
//
// The first column names the objects. Its heading may be a word, empty, or left out altogether. Columns that
// belong to no block are read as those of any table.

#include <cmath>

#include <unordered_set>
#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/io/formats/formats.h"
#include "coterie/parse/bound_pairs.h"
#include "coterie/parse/cells/numbers.h"
#include "coterie/parse/cells/symbolic.h"

namespace coterie::io {
namespace {

/// The marker's letter in lower case, or 0.
char marker_of(std::string_view cell) {
  if (!cell.starts_with('$')) return 0;
  return is_one_of(lowercase(cell), {"$c", "$i", "$s", "$m", "$h"}) ? lowercase(cell)[1] : '\0';
}

/// The column of a row's first marker, if that comes early enough to follow the objects' names and pandas' index.
std::optional<Index> first_marker(const Sheet& sheet, Index row) {
  for (Index j = 0; j < 3; ++j) {
    if (marker_of(sheet.cell(row, j)) != 0) return j;
  }
  return std::nullopt;
}

/// The heading of each column of the rows. pandas writes the second "$I" as "$I.1", which is undone here.
std::vector<std::string> headings_of(const Sheet& sheet) {
  std::vector<std::string> headings(
      std::max<Index>(0, first_marker(sheet, 1).value_or(0) - first_marker(sheet, 0).value_or(0)));
  std::unordered_set<std::string_view> seen;
  for (Index j = 0; j < sheet.width(); ++j) {
    const std::string_view heading = sheet.cell(0, j);
    const std::size_t dot = heading.rfind('.');
    const bool is_repeat = dot != std::string_view::npos && seen.contains(heading.substr(0, dot)) &&
                           dot + 1 < heading.size() && std::ranges::all_of(heading.substr(dot + 1), is_digit);
    // A variable's own name is kept, since "x" and "x.1" may well be two variables.
    const bool is_name = !headings.empty() && marker_of(headings.back()) != 0;
    headings.emplace_back(is_repeat && !is_name ? heading.substr(0, dot) : heading);
    seen.insert(heading);
  }
  return headings;
}

struct Block {
  char marker;
  std::string name;
  std::vector<std::string> labels;  ///< Of a set's members, or of a histogram's bins.
  Index column;                     ///< Of the marker.

  [[nodiscard]] Index width() const { return marker == 'i' ? 3 : 2 + std::ssize(labels); }
};

/// The block whose marker is in this column. Its labels end at the next marker, or after as many as the rows state.
Block block_at(const Sheet& sheet, const std::vector<std::string>& headings, Index column) {
  const Index width = std::ssize(headings);
  Block block{marker_of(headings[column]), column + 1 < width ? headings[column + 1] : "", {}, column};
  if (block.marker == 'c' || block.marker == 'i') return block;
  std::optional<double> count;
  for (Index row = 1; row < sheet.height() && !count; ++row) count = read_number(sheet.cell(row, column + 1));
  for (Index j = column + 2; j < width && marker_of(headings[j]) == 0 && !headings[j].empty(); ++j) {
    if (count == static_cast<double>(block.labels.size())) break;
    block.labels.push_back(headings[j]);
  }
  return block;
}

/// The bins, if every label is an interval.
std::vector<Bin> bins_of(const Block& block, char decimal) {
  std::vector<Bin> bins;
  for (const std::string& label : block.labels) {
    auto range = read_range(label, decimal);
    if (!range) range = read_range(label);
    if (!range || std::isinf(range->lower) || std::isinf(range->upper)) return {};
    bins.push_back({range->lower, range->upper, 0});
  }
  return bins;
}

/// A sheet's rows of objects, cut into the columns of numbers that blocks are made of.
class Rows {
 public:
  Rows(const Sheet& sheet, const ReadOptions& options) : sheet_(sheet) {
    for (Index row = 1; row < sheet.height(); ++row) {
      if (sheet.first_filled(row) < sheet.width()) rows_.push_back(row);
    }
    const auto places = std::make_shared<std::vector<std::string>>();
    for (const Index row : rows_) places->push_back(sheet.place(row));
    rules = {.decimal = options.decimal, .missing = options.missing, .place = [places](Index row) {
               return (*places)[row];
             }};
    std::vector<const TextColumn*> all;
    for (const TextColumn& column : sheet.columns) all.push_back(&column);
    if (options.decimal == 0) rules.decimal = find_decimal_mark(all, {});
  }

  [[nodiscard]] TextColumn cells(Index column, const std::string& name) const {
    TextColumn cells(name);
    for (const Index row : rows_) cells.push_back(sheet_.cell(row, column));
    return cells;
  }

  [[nodiscard]] Column read(const Block& block) {
    const TextColumn markers = cells(block.column, block.name);
    for (Index row = 0; row < markers.size(); ++row) {
      if (marker_of(markers[row]) != block.marker) {
        rules.reject(markers, row, "malformed_file", "is not the marker that the header has there");
      }
    }
    if (block.marker == 'c') return numbers(block, 1);
    if (block.marker != 'i') return read_weights(block);
    const Column lower = numbers(block, 1);
    return join_bounds(block.name, lower, numbers(block, 2), rules);
  }

  CellRules rules;
  Remarks remarks;

 private:
  Column numbers(const Block& block, Index offset) {
    return read_column(cells(block.column + offset, block.name), {}, rules, remarks);
  }

  Column read_weights(const Block& block) {
    const Column counts = numbers(block, 1);
    std::vector<Column> weights;
    for (Index k = 0; k < std::ssize(block.labels); ++k) weights.push_back(numbers(block, 2 + k));
    const std::vector<Bin> bins = block.marker == 'h' ? bins_of(block, rules.decimal) : std::vector<Bin>();
    Column column{.name = block.name, .type = block.marker == 's' ? ColumnType::set : ColumnType::weighted_set};
    if (bins.empty()) column.levels = block.labels;
    if (!bins.empty()) column.type = ColumnType::histogram;
    for (Index row = 0; row < counts.size(); ++row) {
      std::vector<Share> shares;
      for (int k = 0; k < std::ssize(weights); ++k) {
        if (!weights[k].is_missing(row) && weights[k].values[row] != 0) shares.push_back({k, weights[k].values[row]});
      }
      std::string_view complaint = add_cell(column, std::move(shares), bins);
      if (!counts.is_missing(row) && counts.values[row] != static_cast<double>(weights.size())) {
        complaint = "has another number of values than the header";
      }
      if (!complaint.empty())
        throw InputError("invalid_weights", message("{} {}", rules.address(block.name, row), complaint));
    }
    return column;
  }

  static std::string_view add_cell(Column& column, std::vector<Share> shares, const std::vector<Bin>& bins) {
    if (column.type == ColumnType::histogram) {
      std::vector<Bin>& histogram = column.histograms.emplace_back();
      for (const auto [bin, weight] : shares) histogram.push_back({bins[bin].lower, bins[bin].upper, weight});
      return normalise(histogram);
    }
    std::vector<Share>& set = column.sets.emplace_back(std::move(shares));
    if (column.type == ColumnType::weighted_set) return normalise(set);
    return std::ranges::all_of(set, [](const Share& share) { return share.weight == 1; })
               ? ""
               : "has a flag that is not 0 or 1";
  }

  const Sheet& sheet_;
  std::vector<Index> rows_;
};

}  // namespace

bool is_rsda(const Sheet& sheet) { return first_marker(sheet, 0) && first_marker(sheet, 1); }

Source read_rsda(const Sheet& sheet, const ReadOptions& options) {
  Rows rows(sheet, options);
  const std::vector<std::string> headings = headings_of(sheet);
  Source source{.decimal_is_known = true};
  for (Index j = 0; j < std::ssize(headings);) {
    if (marker_of(headings[j]) != 0) {
      const Block block = block_at(sheet, headings, j);
      source.fields.push_back(Field::of(rows.read(block)));
      j += block.width();
      continue;
    }
    TextColumn cells = rows.cells(j, j == 0 ? "row names" : headings[j]);
    if (marker_of(cells[0]) != 0)
      rows.rules.reject(cells, 0, "malformed_file", "is a marker that the header does not have");
    if (j == 0 || !cells.name.empty() || !cells.is_blank())
      source.fields.push_back({.cells = std::move(cells), .holds_row_names = j == 0});
    ++j;
  }
  source.cell_rules = rows.rules;
  source.remarks = rows.remarks;
  return source;
}

}  // namespace coterie::io
