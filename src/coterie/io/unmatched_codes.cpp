#include "coterie/io/unmatched_codes.h"

#include "coterie/base/words.h"
#include "coterie/parse/cells/missing_codes.h"
#include "coterie/parse/cells/numbers.h"

namespace coterie::io {
namespace {

bool has_code(const Field& field, const std::string& code, const CellRules& table_rules) {
  const CellRules rules{.decimal = table_rules.decimal, .missing = codes_for_column({code}, field.name())};
  const auto is_code = [&](std::string_view cell) { return rules.is_missing_code(cell); };
  const double number = read_number(rules.missing[0], rules.decimal).value_or(NAN);
  if (field.typed) {
    const Column& column = *field.typed;
    for (Index row = 0; row < column.size() && column.type == ColumnType::numeric; ++row) {
      if (column.values[row] == number || std::abs(column.values[row] - number) < 1e-7 * std::abs(number)) return true;
    }
    return std::ranges::any_of(column.levels, is_code);
  }
  for (Index row = 0; row < field.size(); ++row) {
    if (is_code(field.cells[row])) return true;
    if (std::isnan(number)) continue;
    const auto quantity = read_quantity(field.cells[row], rules.decimal_of(field.cells, row));
    if (quantity && quantity->value == number) return true;
  }
  return false;
}

}  // namespace

void warn_of_unmatched_codes(Source& source) {
  for (const std::string& code : source.cell_rules.missing) {
    const auto has_it = [&](const Field& field) { return has_code(field, code, source.cell_rules); };
    if (code.empty() || source.used_missing_codes.contains(code) || std::ranges::any_of(source.fields, has_it))
      continue;
    const auto is_in_scope = [&](const Field& field) { return codes_for_column({code}, field.name())[0] != code; };
    const bool lacks_columns = contains(code, "=") && std::ranges::none_of(source.fields, is_in_scope);
    source.remarks.warn("option_matched_nothing", message("{} matches no {}", option("missing", in_quotes(code)),
                                                          lacks_columns ? "column" : "cell"));
  }
}

}  // namespace coterie::io
