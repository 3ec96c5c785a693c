#include "coterie/parse/text_column.h"

#include <optional>

#include "coterie/base/text.h"

namespace coterie {

TextColumn::TextColumn(std::string title, std::span<const std::string> cells) : TextColumn() {
  name = std::move(title);
  for (const std::string& cell : cells) push_back(cell);
}

void TextColumn::slice(Index begin, Index end) {
  while (size() < end) bounds_.push_back(bounds_.back());
  bounds_.keep(begin, end + 1);
  text_.keep(0, bounds_.back());
  types_.keep(std::min(begin, types_.size()), std::min(end, types_.size()));
}

CellType TextColumn::common_type() const {
  if (!has_types()) return CellType::untyped;
  std::optional<CellType> common;
  for (Index row = 0; row < size(); ++row) {
    if ((*this)[row].empty()) continue;
    if (common && common != type(row)) return CellType::untyped;
    common = type(row);
  }
  return common.value_or(CellType::untyped);
}

void TextColumn::set_next_type(CellType type) {
  while (types_.size() < size()) types_.push_back(CellType::untyped);
  types_.push_back(type);
}

TextColumn TextColumn::select(std::span<const Index> rows) const {
  TextColumn chosen(name);
  for (const Index row : rows) chosen.copy_cell(*this, row);
  return chosen;
}

std::vector<std::string> TextColumn::strings() const {
  std::vector<std::string> cells;
  cells.reserve(size());
  for (Index row = 0; row < size(); ++row) cells.emplace_back((*this)[row]);
  return cells;
}

void TextColumn::reject_size() {
  throw InputError("size_limit", "a column holds more than 4 GB of text, which is the limit");
}

}  // namespace coterie
