#include "coterie/parse/cells/distinct.h"

#include <unordered_map>

#include "coterie/base/words.h"

namespace coterie {

DistinctCells::DistinctCells(const TextColumn& source, const CellRules& cell_rules)
    : column(source), rules(cell_rules), of_row(source.size()) {
  std::unordered_map<std::string_view, int> places;
  for (Index row = 0; row < column.size(); ++row) {
    const std::string_view cell = trim(column[row]);
    const auto [entry, is_new] = places.try_emplace(cell, -1);
    const bool is_name = column.type(row) == CellType::category && !cell.empty();
    if (is_new && !(is_name ? rules.is_missing_code(cell) : rules.is_missing(cell))) {
      entry->second = static_cast<int>(cells.size());
      cells.push_back({cell, row, 0});
    }
    of_row[row] = entry->second;
    if (entry->second < 0) continue;
    ++cells[entry->second].count;
    ++present;
  }
}

}  // namespace coterie
