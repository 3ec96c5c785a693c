#include "coterie/parse/origin.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <string_view>
#include <unordered_set>

namespace coterie {
namespace {

/// Whether a database that reads the text as a number gets this value.
bool spells_number(const std::string& text, double value) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  return !text.empty() && *end == '\0' && std::abs(number - value) <= 1e-9 * std::abs(value);
}

std::string without_marks(std::string_view cell, const Origin& origin) {
  std::string text(cell);
  for (const std::string& mark : origin.marks) {
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos;) text.erase(at, mark.size());
  }
  if (origin.has_decimal_comma) std::ranges::replace(text, ',', '.');
  return text;
}

/// Adds the runs of characters in a cell that are no part of a number, such as "$" or " kg".
void add_marks(std::string_view cell, std::string_view of_numbers, std::vector<std::string>& marks) {
  for (std::size_t at = 0; (at = cell.find_first_not_of(of_numbers, at)) != std::string_view::npos;) {
    const std::string mark(cell.substr(at, cell.find_first_of(of_numbers, at) - at));
    if (std::ranges::count(marks, mark) == 0) marks.push_back(mark);
    at += mark.size();
  }
}

/// Whether the text has only the characters of numbers. The loop has no branch, so that it runs in vectors.
bool is_plain(std::string_view text) {
  using Byte = unsigned char;
  Byte others = 0;
  for (const Byte c : text) {
    // Each of these is 0 for one kind of character.
    const Byte beyond_digits = std::max<Byte>(c - '0', 9) - 9;
    const Byte beyond_marks = std::min<Byte>(std::min<Byte>(c ^ '+', c ^ '-'), c ^ '.');
    others |= std::min<Byte>(std::min(beyond_digits, beyond_marks), (c | ' ') ^ 'e');
  }
  return others == 0;
}

/// Numbers are plain, or become so without some marks, or are written in a way that SQL cannot undo.
Origin origin_of_numbers(const TextColumn& cells, const Column& column) {
  constexpr std::size_t kMaxMarks = 4;
  if (is_plain(cells.text())) return {};
  std::vector<Index> unusual;
  for (Index row = 0; row < column.size(); ++row) {
    if (!is_plain(cells[row]) && !column.is_missing(row)) unusual.push_back(row);
  }
  if (unusual.empty()) return {};
  for (const bool has_decimal_comma : {false, true}) {
    Origin origin{.has_decimal_comma = has_decimal_comma};
    for (std::size_t i = 0; i < unusual.size() && origin.marks.size() <= kMaxMarks; ++i)
      add_marks(cells[unusual[i]], has_decimal_comma ? "0123456789+-," : "0123456789+-.", origin.marks);
    std::ranges::stable_sort(origin.marks, std::greater(), &std::string::size);
    const auto is_undone = [&](Index row) {
      return spells_number(without_marks(cells[row], origin), column.values[row]);
    };
    if (origin.marks.size() <= kMaxMarks && std::ranges::all_of(unusual, is_undone)) return origin;
  }
  return {.is_opaque = true};
}

}  // namespace

OriginTracer::OriginTracer(const TextColumn& cells, const Column& read) {
  constexpr std::size_t kMaxSpellings = 1000;
  if (read.type == ColumnType::numeric) origin_ = origin_of_numbers(cells, read);
  if (read.type == ColumnType::interval)
    origin_ = {.spellings = read.origin.spellings, .is_opaque = read.bands.empty()};
  if (read.type != ColumnType::categorical && read.type != ColumnType::ordinal) return;
  std::unordered_set<std::string_view> seen;
  for (Index row = 0; row < cells.size() && seen.size() < kMaxSpellings; ++row) {
    if (seen.insert(cells[row]).second) first_rows_.emplace_back(cells[row], row);
  }
}

void OriginTracer::describe(Column& interpreted) const {
  Origin& origin = interpreted.origin = origin_;
  for (const auto& [text, row] : first_rows_) {
    if (!text.empty() && !interpreted.is_missing(row) && text != interpreted.cell(row))
      origin.spellings.push_back({text, interpreted.cell(row)});
  }
}

}  // namespace coterie
