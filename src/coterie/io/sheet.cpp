#include "coterie/io/sheet.h"

#include "coterie/base/text.h"
#include "coterie/io/limits.h"

namespace coterie::io {

void Sheet::make_room(Index column) {
  if (column >= width()) {
    check_shape(height_ + 1, column + 1);
    columns.resize(column + 1);
  }
  columns[column].slice(0, height_);
}

void Sheet::end_row(Index line, Index width) {
  rows.push_back({static_cast<std::uint32_t>(line), static_cast<std::uint32_t>(width)});
  check_shape(++height_, this->width());
}

void Sheet::extend_to(Index width) {
  height_ = rows.size();
  width = std::max(width, this->width());
  check_shape(height_, width);
  columns.resize(width);
}

void Sheet::drop_last_blank_rows() {
  while (height_ > 0 && first_filled(height_ - 1) == width()) --height_;
  rows.keep(0, height_);
}

Index Sheet::first_filled(Index row, Index from) const {
  while (from < width() && cell(row, from).empty()) ++from;
  return std::min(from, width());
}

std::string Sheet::place(Index row) const {
  return format_text("{} {}", delimiter == 0 ? "row" : "line", rows[row].line);
}

}  // namespace coterie::io
