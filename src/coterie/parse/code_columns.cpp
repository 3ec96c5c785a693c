#include "coterie/parse/code_columns.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "coterie/base/message.h"
#include "coterie/base/words.h"

namespace coterie {
namespace {

constexpr Index kRowsToJudgeCodes = 10'000;

bool holds_whole_numbers(const Column& column) {
  if (column.type != ColumnType::numeric) return false;
  for (Index row = 0; row < std::min(column.size(), kRowsToJudgeCodes); ++row) {
    if (column.values[row] != std::floor(column.values[row]) || column.values[row] < 0) return false;
  }
  return true;
}

/// "id", "patient_id", "PatientID" and pandas' "Unnamed: 0", but not "lipid" or "LIPID".
bool is_called_an_id(const std::string& name) {
  const std::string lower = lowercase(name);
  if (lower == "id" || lower == "unnamed: 0") return true;
  if (!lower.ends_with("id")) return false;
  const char before = name[name.size() - 3];
  return before == '_' || before == ' ' || before == '.' || (name[name.size() - 2] == 'I' && !is_upper(before));
}

}  // namespace

bool looks_like_codes(const Column& column) {
  constexpr Index kMinRows = 20;
  const Index rows = std::min(column.size(), kRowsToJudgeCodes);
  if (rows < kMinRows || !holds_whole_numbers(column)) return false;
  std::unordered_set<double> seen;
  for (Index row = 0; row < rows; ++row) {
    if (!seen.insert(column.values[row]).second) return false;
  }
  return true;
}

bool is_class_heading(std::string_view heading) { return is_one_of(lowercase(heading), {"class", "label"}); }

void warn_of_code_columns(std::span<const Column> columns, Remarks& remarks) {
  for (const Column& column : columns) {
    if (is_class_heading(column.name)) {
      remarks.warn("column_of_classes",
                   message("column {} is clustered; if it holds known classes, leave it out with {}",
                           in_quotes(column.name), option("ignore")));
    }
    const bool is_named = is_called_an_id(column.name) && holds_whole_numbers(column);
    const bool all_differ = (is_named || &column == columns.data()) && columns.size() > 1 && looks_like_codes(column);
    if (!is_named && !all_differ) continue;
    remarks.warn("column_of_codes",
                 message("column {} is clustered, but {}; if it only names the objects, make it their IDs with {}",
                         in_quotes(column.name), all_differ ? "its whole numbers all differ" : "it is called an ID",
                         option("id", in_quotes(column.name))));
  }
}

}  // namespace coterie
