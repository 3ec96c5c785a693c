#include "coterie/parse/cells/missing_codes.h"

#include <cmath>
#include <utility>

#include "coterie/base/text.h"
#include "coterie/base/words.h"
#include "coterie/parse/cells/levels.h"
#include "coterie/parse/cells/numbers.h"

namespace coterie {
namespace {

std::vector<double> numbers_without(const Column& column, const std::vector<std::string>& codes) {
  std::vector<double> values(column.size());
  for (Index i = 0; i < column.size(); ++i) values[i] = column.values[i];
  for (const std::string& code : codes) {
    const std::optional<double> number = read_number(code);
    if (!number) continue;
    // An array of float32 holds a code such as -99.9 only as its nearest float.
    const double rounded = std::abs(*number) < 1e38 ? static_cast<float>(*number) : *number;
    std::ranges::replace_if(values, [&](double x) { return x == *number || x == rounded; }, NAN);
  }
  return values;
}

/// Also removes the codes from the column's levels.
std::vector<double> levels_without(Column& column, const std::vector<std::string>& codes) {
  Levels coded;
  for (const std::string& code : codes) coded.add(lowercase(code));
  std::vector<double> renumbered;
  const std::vector<double> level_codes = std::exchange(column.notation.level_codes, {});
  for (std::string& level : std::exchange(column.levels, {})) {
    const std::size_t l = renumbered.size();
    const bool is_code = coded.find(lowercase(level)) >= 0 ||
                         (!level_codes.empty() && coded.find(format_text("{}", level_codes[l])) >= 0);
    renumbered.push_back(is_code ? NAN : static_cast<double>(column.levels.size()));
    if (is_code && column.taxonomy.parents.empty()) continue;
    column.levels.push_back(std::move(level));
    if (!level_codes.empty()) column.notation.level_codes.push_back(level_codes[l]);
  }
  std::vector<double> values(column.size());
  for (Index i = 0; i < column.size(); ++i) {
    values[i] = column.is_missing(i) ? NAN : renumbered[static_cast<Index>(column.values[i])];
  }
  return values;
}

}  // namespace

std::vector<std::string> codes_for_column(const std::vector<std::string>& codes, std::string_view name) {
  std::vector<std::string> own;
  for (const std::string_view code : codes) {
    const std::size_t equals = code.find('=');
    const bool applies =
        equals != std::string_view::npos && matches_glob(lowercase(name), lowercase(trim(code.substr(0, equals))));
    // Otherwise the whole text is the code, as "<=5" may be.
    own.emplace_back(applies ? trim(code.substr(equals + 1)) : code);
  }
  return own;
}

Column without_codes(Column column, const std::vector<std::string>& all_codes) {
  if (all_codes.empty()) return column;
  const std::vector<std::string> codes = codes_for_column(all_codes, column.name);
  if (column.type == ColumnType::numeric) {
    column.values = numbers_without(column, codes);
  } else if (column.type == ColumnType::categorical || column.type == ColumnType::ordinal) {
    column.values = levels_without(column, codes);
  }
  return column;
}

}  // namespace coterie
