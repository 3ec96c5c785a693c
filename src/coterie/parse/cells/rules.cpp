#include "coterie/parse/cells/rules.h"

#include <optional>

#include <set>
#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/parse/cells/dates.h"
#include "coterie/parse/cells/items.h"
#include "coterie/parse/cells/missing_codes.h"
#include "coterie/parse/cells/numbers.h"

namespace coterie {
namespace {

CellKind kind_under(std::string_view cell, char decimal) {
  if (const auto quantity = read_quantity(cell, decimal)) {
    const std::string_view unit = quantity->unit;
    const bool is_code = !unit.empty() && is_upper(unit[0]) && is_digit(cell[cell.size() - unit.size() - 1]);
    return is_code ? CellKind::text : CellKind::number;
  }
  const auto range = read_range(cell, decimal);
  if (!range) return CellKind::text;
  const bool is_code = range->lower > range->upper || (cell.size() > 1 && cell[0] == '0' && is_digit(cell[1]));
  return range->is_certain || !is_code ? CellKind::symbolic : CellKind::text;
}

/// The cell as a range, of no width if it is a number.
std::optional<Range> value_under(std::string_view cell, char decimal) {
  const auto quantity = read_quantity(cell, decimal);
  return quantity ? Range{quantity->value, quantity->value} : read_range(cell, decimal);
}

/// Whether the commas of "$25,000" or a range of any currency are plainly thousands marks. A lone 1,859 euros may be
/// the price of a litre of fuel.
bool is_round_money(std::string_view cell, const Range& value) {
  if (contains(cell, "$") || contains(cell, "\u00a3")) return true;
  return is_currency(value.unit) && value.lower != value.upper;
}

/// Whether the cell is several codes, as "1,4,5" is. Then "1,4" in the same column is no decimal number.
bool is_list_of_codes(std::string_view cell) {
  return cell.find_first_not_of("0123456789,") == std::string_view::npos && std::ranges::count(cell, ',') > 1;
}

}  // namespace

CellRules CellRules::for_column(std::string_view name) const {
  return {.decimal = decimal, .missing = codes_for_column(missing, name), .place = place, .as_is = as_is};
}

bool CellRules::is_missing_code(std::string_view cell) const {
  return std::ranges::any_of(missing, [&](const std::string& code) {
    return code.size() == cell.size() && lowercase(code) == lowercase(cell);
  });
}

bool CellRules::is_missing(std::string_view cell) const {
  constexpr std::size_t kLongestUsual = 4;
  if (cell.empty() || is_missing_code(cell) || is_spreadsheet_error(cell)) return true;
  return cell.size() <= kLongestUsual && !is_digit(cell.back()) &&
         is_one_of(lowercase(cell), {"na", "n/a", "#n/a", "<na>", "nan", "-nan", "null", "?"});
}

CellKind CellRules::kind_of(std::string_view cell) const {
  if (is_missing(cell) || is_dash(cell)) return CellKind::missing;
  if (read_number(cell)) return CellKind::number;
  if (is_date(cell)) return CellKind::date;
  if (cell.starts_with('{') && is_list(cell)) return CellKind::symbolic;
  if (contains(cell, "|") && contains(cell, ":")) return CellKind::symbolic;
  const CellKind kind = kind_under(cell, '.');
  return kind == CellKind::text ? kind_under(cell, ',') : kind;
}

Message CellRules::address(std::string_view column, Index row) const {
  return message("{}, column {}", place ? Message(place(row)) : message("row {}", RowRef{row}), in_quotes(column));
}

void CellRules::reject(const TextColumn& cells, Index row, std::string code, const Message& complaint) const {
  throw InputError(std::move(code), message("{}: {} {}", address(cells.name, row), in_quotes(cells[row]), complaint));
}

bool is_spreadsheet_error(std::string_view cell) {
  constexpr std::size_t kLongest = 16;
  if (cell.size() < 4 || cell.size() > kLongest || cell[0] != '#' || (cell.back() != '!' && cell.back() != '?')) {
    return false;
  }
  const auto fits = [](char c) { return is_upper(c) || !is_ascii(c) || c == '/' || c == '0'; };
  return std::ranges::all_of(cell.substr(1, cell.size() - 2), fits);
}

bool is_dash(std::string_view cell) { return is_one_of(cell, {"-", "\u2013", "\u2014"}); }

bool holds_ticked_codes(const TextColumn& cells) {
  std::set<double> codes;
  std::set<double> later;
  for (Index row = 0; row < cells.size(); ++row) {
    std::string_view cell = trim(cells[row]);
    for (double previous = 0; !cell.empty();) {
      const std::string_view part = cell.substr(0, cell.find(','));
      cell.remove_prefix(std::min(part.size() + 1, cell.size()));
      const double code = read_short_number(part, '.');
      if (!(code > previous) || part.size() > 2 || !std::ranges::all_of(part, is_digit) || part[0] == '0') return false;
      if (previous > 0) later.insert(code);
      codes.insert(previous = code);
    }
  }
  // Halves such as "3,5" have only one digit after the comma, and grades such as "1,7" leave gaps.
  return cells.size() >= 10 && later.size() >= 2 && *codes.rbegin() <= static_cast<double>(codes.size() + 1);
}

char find_decimal_mark(std::span<const TextColumn* const> columns, const CellRules& rules, bool commas_are_likely) {
  constexpr int kMarkedCellsOfAColumn = 200;
  constexpr Index kClearLead = 2000;
  Index lead_of_points = 0;
  bool told = false;
  const TextColumn* doubtful = nullptr;
  Index doubtful_row = 0;
  for (const TextColumn* column : columns) {
    const Index lead_before = lead_of_points;
    bool has_hundreds = false;
    Index dotted_row = -1;
    for (Index row = 0, marked = 0; row < column->size() && (!told || marked < kMarkedCellsOfAColumn); ++row) {
      if (column->type(row) != CellType::untyped) continue;
      const std::string_view cell = trim((*column)[row]);
      if (std::none_of(cell.begin(), cell.end(), [](char c) { return c == '.' || c == ','; })) {
        has_hundreds = has_hundreds || (cell.size() == 3 && std::ranges::all_of(cell, is_digit));
        continue;
      }
      if (marked++ == 0 && holds_ticked_codes(*column)) break;
      const auto with_point = value_under(cell, '.');
      const auto with_comma = value_under(cell, ',');
      if (!with_point && !with_comma && is_list_of_codes(cell)) {
        lead_of_points = lead_before;
        break;
      }
      if (with_point == with_comma || is_bare_pair(cell)) continue;
      if (!with_point || !with_comma) {
        lead_of_points += with_point ? 1 : -1;
        told = true;
      } else if (doubtful == nullptr &&
                 (contains(cell, ".") ? commas_are_likely : !is_round_money(cell, *with_point))) {
        doubtful = column;
        doubtful_row = row;
      } else if (dotted_row < 0 && contains(cell, ".")) {
        dotted_row = row;
      }
    }
    if (doubtful == nullptr && dotted_row >= 0 && has_hundreds) {
      doubtful = column;
      doubtful_row = dotted_row;
    }
    if (std::abs(lead_of_points) >= kClearLead) break;
  }
  if (!told && doubtful != nullptr) {
    rules.reject(*doubtful, doubtful_row, "ambiguous_decimal_mark",
                 message("may have a decimal mark or a thousands mark; pass {} or {}", option("decimal", "."),
                         option("decimal", ",")));
  }
  return lead_of_points < 0 ? ',' : '.';
}

}  // namespace coterie
