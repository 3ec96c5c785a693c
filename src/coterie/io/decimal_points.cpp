#include "coterie/io/decimal_points.h"

#include "coterie/base/words.h"
#include "coterie/io/column_sample.h"
#include "coterie/parse/cells/numbers.h"

namespace coterie::io {
namespace {

std::string with_point(std::string_view cell) {
  std::string changed;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    const bool is_inside = at > 0 && at + 1 < cell.size() && is_digit(cell[at - 1]) && is_digit(cell[at + 1]);
    if (!is_inside || cell[at] != '.') changed += is_inside && cell[at] == ',' ? '.' : cell[at];
  }
  const auto quantity = read_quantity(cell, ',');
  const auto range = read_range(cell, ',');
  const bool means_the_same = quantity ? quantity == read_quantity(changed) : range && range == read_range(changed);
  return means_the_same ? changed : std::string(cell);
}

}  // namespace

TextColumn with_decimal_points(const TextColumn& cells) {
  const ColumnSample sample(cells, 0, {});
  if (sample.words > sample.values) return cells;
  TextColumn changed(cells.name);
  for (Index row = 0; row < cells.size(); ++row) {
    changed.push_back(cells.type(row) == CellType::untyped ? with_point(cells[row]) : cells[row]);
  }
  return changed;
}

}  // namespace coterie::io
