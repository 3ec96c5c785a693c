#include "coterie/io/column_sample.h"

#include <algorithm>
#include <vector>

#include "coterie/base/words.h"

namespace coterie::io {

ColumnSample::ColumnSample(const TextColumn& cells, Index first_row, const CellRules& rules) {
  constexpr Index kSampledRows = 100;
  std::vector<std::size_t> hashes;
  for (Index row = first_row; row < std::min(cells.size(), first_row + kSampledRows); ++row) {
    const std::string_view cell = cells[row];
    if (!cell.empty()) hashes.push_back(std::hash<std::string_view>()(cell));
    const CellKind kind = cells.type(row) == CellType::category && !cell.empty() ? CellKind::text : rules.kind_of(cell);
    if (kind != CellKind::missing) ++(kind == CellKind::text ? words : values);
    if (kind != CellKind::number) continue;
    ++numbers;
    fractions += contains(cell, ".") || contains(cell, ",") ? 1 : 0;
  }
  std::ranges::sort(hashes);
  distinct = std::unique(hashes.begin(), hashes.end()) - hashes.begin();
}

}  // namespace coterie::io
