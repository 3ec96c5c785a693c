#include "coterie/data/read_column.h"

#include <cmath>
#include <map>

#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/data/cells/dates.h"
#include "coterie/data/cells/items.h"
#include "coterie/data/cells/levels.h"
#include "coterie/data/cells/numbers.h"
#include "coterie/data/cells/symbolic.h"
#include "coterie/data/cells/words.h"

namespace coterie {
namespace {

constexpr Index kFewValues = 10;
constexpr Index kMaxCategories = 1000;

/// A column taken as numbers.
struct NumberScan {
  std::vector<double> values;
  std::string_view unit;
  Index numbers = 0;
  Index non_numbers = 0;  ///< Cells that are neither numbers in that unit nor missing.
  Index first_non_number = 0;
};

std::string_view commonest_unit(const TextColumn& cells, char decimal) {
  constexpr int kSample = 25;
  std::map<std::string_view, int> counts{{"", 0}};
  for (Index row = 0, seen = 0; row < cells.size() && seen < kSample; ++row) {
    const std::string_view cell = trim(cells[row]);
    const auto quantity = read_quantity(cell, decimal);
    if (!quantity) continue;
    ++seen;
    if (quantity->unit.empty() || !is_date(cell)) ++counts[quantity->unit];
  }
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

NumberScan scan_numbers(const TextColumn& cells, const CellRules& rules) {
  std::vector<double> codes;  // So that --missing 99 also means 99.0.
  for (const std::string& word : rules.missing) {
    if (const auto code = read_number(word, rules.decimal)) codes.push_back(*code);
  }
  NumberScan scan{.values = std::vector<double>(cells.size(), NAN), .unit = commonest_unit(cells, rules.decimal)};
  const bool is_plain = scan.unit.empty() && codes.empty();
  for (Index row = 0; row < cells.size(); ++row) {
    if (is_plain) scan.values[row] = read_short_number(cells[row], rules.decimal);
    if (!std::isnan(scan.values[row])) {
      ++scan.numbers;
      continue;
    }
    auto quantity = read_quantity(cells[row], rules.decimal);
    if (!quantity) quantity = read_quantity(trim(cells[row]), rules.decimal);
    if (quantity && std::ranges::find(codes, quantity->value) != codes.end()) continue;
    if (quantity && (quantity->unit == scan.unit || *quantity == Quantity{0})) {
      scan.values[row] = quantity->value;
      ++scan.numbers;
    } else if (!rules.is_missing(trim(cells[row])) && !is_dash(trim(cells[row])) && scan.non_numbers++ == 0) {
      scan.first_non_number = row;
    }
  }
  return scan;
}

Column numeric_column(NumberScan scan, const TextColumn& cells, const CellRules& rules, Remarks& remarks) {
  if (scan.non_numbers > 0) {
    rules.reject(cells, scan.first_non_number, "not_a_number",
                 message("is not a {}number{}{}; correct it, pass it to {} if it means no value, or give the column "
                         "another type with {}",
                         contains(lowercase(cells[scan.first_non_number]), "inf") ? "finite " : "",
                         scan.unit.empty() ? "" : " in " + in_quotes(scan.unit),
                         scan.non_numbers > 1 ? format_text(" (the first of {} such cells)", scan.non_numbers) : "",
                         option("missing"), option("types")));
  }
  if (!scan.unit.empty()) {
    remarks.note("unit_dropped",
                 message("column {}: dropped the unit {}", in_quotes(cells.name), in_quotes(scan.unit)));
  }
  return {.name = cells.name, .values = std::move(scan.values)};
}

/// Nobody writes a quantity as "01234".
void warn_of_leading_zeros(const TextColumn& cells, Remarks& remarks) {
  constexpr Index kSampledRows = 1000;
  for (Index row = 0; row < std::min(cells.size(), kSampledRows); ++row) {
    const std::string_view cell = cells[row];
    if (cell.size() < 2 || cell[0] != '0' || !std::ranges::all_of(cell, is_digit)) continue;
    remarks.warn("leading_zeros",
                 message("column {} is taken as numbers, but {} looks like a code; if it is, pass {} or {}",
                         in_quotes(cells.name), in_quotes(cell),
                         option("types", in_quotes(cells.name + "=categorical")), option("ignore")));
    return;
  }
}

/// Many different numbers beside a few different words, such as "ND" and "<0.5".
bool holds_measurements(const DistinctCells& cells, const NumberScan& scan) {
  const Index numbers =
      std::ranges::count_if(cells.cells, [&](const auto& c) { return !std::isnan(scan.values[c.first_row]); });
  return numbers > kFewValues && std::ssize(cells.cells) - numbers <= kFewValues / 2;
}

bool holds_dates(const DistinctCells& cells) {
  if (10 * cells.count_if(is_date) >= 9 * cells.present) return true;
  // "10-12" alone is a range, but nobody writes a range as "03-12" or "25-12".
  const auto is_no_range = [](const auto& cell) {
    return cell.text[0] == '0' || cell.text[2] == '/' || cell.text.substr(0, 2) > cell.text.substr(3);
  };
  return cells.count_if(is_day_and_month) == cells.present && std::ranges::any_of(cells.cells, is_no_range);
}

bool holds_free_text(const DistinctCells& cells) {
  constexpr std::size_t kSentence = 30;
  const Index different = std::ssize(cells.cells);
  const Index sentences = cells.count_if([](std::string_view cell) { return cell.size() > kSentence; });
  return different > kMaxCategories ||
         (2 * different > cells.present && (different > kFewValues || 2 * sentences > cells.present));
}

Column categorical_column(const DistinctCells& cells) {
  Levels levels;
  std::vector<double> numbers;
  numbers.reserve(cells.cells.size());
  for (const auto& cell : cells.cells) numbers.push_back(levels.add(cell.text));
  return {.name = cells.column.name,
          .type = ColumnType::categorical,
          .values = cells.per_row<double>(numbers, NAN),
          .levels = levels.names()};
}

std::vector<std::string> numeric_order(const DistinctCells& cells) {
  std::multimap<double, std::string_view> by_value;
  for (const auto& cell : cells.cells) {
    const auto quantity = read_quantity(cell.text, cells.rules.decimal);
    if (quantity) by_value.emplace(quantity->value, cell.text);
    if (!quantity && !is_dash(cell.text)) {
      cells.reject(cell, "unordered_levels",
                   "is not a number, so the levels need an order, as in 'ordinal:low<medium<high'");
    }
  }
  std::vector<std::string> order;
  for (const auto& [value, name] : by_value) order.emplace_back(name);
  return order;
}

Column ordinal_column(const DistinctCells& cells, const std::vector<std::string>& order) {
  const Levels levels(order.empty() ? numeric_order(cells) : order);
  std::vector<double> ranks;
  for (const auto& cell : cells.cells) {
    const int rank = levels.find(cell.text);
    if (rank < 0 && !is_dash(cell.text)) {
      cells.reject(
          cell, "unknown_level",
          message("is not among the levels {}; add it to them, or pass it to {}", first_few(order), option("missing")));
    }
    ranks.push_back(rank < 0 ? NAN : static_cast<double>(rank));
  }
  return {.name = cells.column.name,
          .type = ColumnType::ordinal,
          .values = cells.per_row<double>(ranks, NAN),
          .levels = levels.names()};
}

/// Of a column that is not plainly numeric.
void infer_from_distinct(const DistinctCells& cells, NumberScan scan, ColumnReading& reading) {
  Remarks& remarks = reading.remarks;
  if (holds_dates(cells)) {
    reading.why_not = "dates";
  } else if (holds_intervals(cells, remarks)) {
    reading.column = read_intervals(cells, remarks);
  } else if (const auto type = list_type(cells);
             type && (!holds_free_text(cells) || 4 * cells.count_if(is_list) > cells.present)) {
    reading.column = type == ColumnType::set ? read_sets(cells) : read_weighted(cells, *type, false);
  } else if ((scan.non_numbers == 1 && scan.numbers > 1) || holds_measurements(cells, scan)) {
    reading.column = numeric_column(std::move(scan), cells.column, cells.rules, remarks);
  } else {
    if (holds_free_text(cells)) {
      reading.why_not = "free text";
    } else {
      reading.column = categorical_column(cells);
    }
    if (scan.numbers < scan.non_numbers) return;
    remarks.warn("words_among_numbers",
                 message("{}: {} is not a number, so the column is taken as {}; {} or {} can change that",
                         cells.rules.address(cells.column.name, scan.first_non_number),
                         in_quotes(cells.column[scan.first_non_number]), reading.column ? "categories" : "free text",
                         option("missing"), option("types")));
  }
}

}  // namespace

DeclaredType DeclaredType::parse(std::string_view declaration) {
  const std::size_t colon = std::min(declaration.find(':'), declaration.size());
  std::string name = lowercase(trim(declaration.substr(0, colon)));
  std::ranges::replace(name, '_', '-');
  std::vector<std::string> names;
  for (int i = 0; i <= static_cast<int>(ColumnType::histogram); ++i) {
    names.emplace_back(name_of(static_cast<ColumnType>(i)));
  }
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw InputError("unknown_type", message("unknown column type {}; choose from {}", in_quotes(name), join(names)));
  DeclaredType declared{static_cast<ColumnType>(found - names.begin())};
  if (colon == declaration.size()) return declared;
  if (declared.type != ColumnType::ordinal)
    throw InputError("invalid_types", message("only an ordinal column takes levels, not a {} one", name));
  const std::string_view levels = declaration.substr(colon + 1);
  declared.order = split(levels, contains(levels, "|") ? '|' : '<');
  return declared;
}

void warn_of_lookalikes(const Column& column, Remarks& remarks) {
  std::map<std::string, const std::string*> spellings;
  for (const std::string& level : column.levels) {
    std::string key = lowercase(level);
    if (key.ends_with('.')) key.pop_back();
    std::erase(key, ' ');
    const auto [other, is_new] = spellings.try_emplace(key, &level);
    if (is_new) continue;
    remarks.warn("similar_categories",
                 message("column {}: {} and {} count as different categories; if they are one, spell them alike",
                         in_quotes(column.name), in_quotes(*other->second), in_quotes(level)));
    return;
  }
}

ColumnReading infer_column(const TextColumn& cells, const CellRules& rules) {
  ColumnReading reading;
  NumberScan scan = scan_numbers(cells, rules);
  const std::string_view non_number = scan.non_numbers > 0 ? trim(cells[scan.first_non_number]) : "";
  const bool is_symbolic =
      non_number.starts_with('{') || read_range(non_number, rules.decimal).value_or(Range{}).is_certain;
  if (scan.numbers + scan.non_numbers == 0) {
    reading.why_not = "empty";
  } else if (scan.numbers >= 9 * scan.non_numbers && !is_symbolic) {
    reading.column = numeric_column(std::move(scan), cells, rules, reading.remarks);
    warn_of_leading_zeros(cells, reading.remarks);
  } else {
    infer_from_distinct(DistinctCells(cells, rules), std::move(scan), reading);
  }
  if (reading.column) warn_of_lookalikes(*reading.column, reading.remarks);
  return reading;
}

Column read_column(const TextColumn& cells, const DeclaredType& declared, const CellRules& rules, Remarks& remarks) {
  if (declared.type == ColumnType::numeric) return numeric_column(scan_numbers(cells, rules), cells, rules, remarks);
  const DistinctCells distinct(cells, rules);
  switch (declared.type) {
    case ColumnType::categorical:
      return categorical_column(distinct);
    case ColumnType::ordinal:
      return ordinal_column(distinct, declared.order);
    case ColumnType::interval:
      return read_intervals(distinct, remarks);
    case ColumnType::set:
      return read_sets(distinct);
    default:
      return read_weighted(distinct, declared.type, true);
  }
}

Column read_column_like(const Column& like, const TextColumn& cells, const CellRules& rules, Remarks& remarks) {
  const ColumnType type = like.type == ColumnType::ordinal ? ColumnType::categorical : like.type;
  return with_levels_of(like, read_column(cells, {type}, rules, remarks), remarks);
}

}  // namespace coterie
