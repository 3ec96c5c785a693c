#include "coterie/parse/labelled.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/parse/cells/levels.h"
#include "coterie/parse/cells/rating_scales.h"

namespace coterie {
namespace {

using ValueLabels = std::map<double, std::string>;

std::vector<std::string> answers_among(const ValueLabels& labels) {
  std::vector<std::string> answers;
  for (const auto& [code, label] : labels) {
    if (!is_non_answer(label)) answers.push_back(label);
  }
  return answers;
}

/// SPSS says which type a variable has, though often by a default that nobody has changed. A label that no row has is
/// dropped if it alone keeps the others from being a scale.
ColumnType settle_type(LabelledNumbers& variable) {
  ValueLabels& labels = variable.labels;
  if (answers_among(labels).empty()) return ColumnType::numeric;
  ValueLabels used;
  bool all_labelled = true;
  for (const double value : variable.values) {
    const auto label = std::isnan(value) ? labels.end() : labels.find(value);
    if (label != labels.end()) used.insert(*label);
    all_labelled = all_labelled && (label != labels.end() || std::isnan(value));
  }
  if (all_labelled && !is_rating_scale(answers_among(labels)) && is_rating_scale(answers_among(used))) labels = used;
  if (variable.is_ordinal) return ColumnType::ordinal;
  if (!all_labelled) return ColumnType::numeric;
  return is_rating_scale(answers_among(labels)) ? ColumnType::ordinal : ColumnType::categorical;
}

/// Names each code that has no label by its number. On a numbered scale, a point that nobody chose still lies between
/// its neighbours.
void name_bare_codes(LabelledNumbers& variable, ColumnType type) {
  constexpr double kWidestScale = 10;
  ValueLabels& labels = variable.labels;
  const std::size_t labelled = labels.size();
  const auto name = [&](double code) {
    if (!std::isnan(code) && !labels.contains(code)) labels[code] = format_text("{}", code);
  };
  std::ranges::for_each(variable.values, name);
  if (type != ColumnType::ordinal || (labels.size() == labelled && labelled != 2)) return;
  const double lowest = labels.begin()->first;
  const double width = labels.rbegin()->first - lowest;
  const auto is_whole = [](const auto& label) { return label.first == std::floor(label.first); };
  if (width > kWidestScale || !std::ranges::all_of(labels, is_whole)) return;
  for (int step = 1; step < width; ++step) name(lowest + step);
}

}  // namespace

Column labelled_column(LabelledNumbers variable, Remarks& remarks) {
  std::vector<double>& values = variable.values;
  for (const std::pair<double, double>& range : variable.missing_ranges) {
    const auto is_within = [&](double code) { return code >= range.first && code <= range.second; };
    std::erase_if(variable.labels, [&](const auto& label) { return is_within(label.first); });
    std::ranges::replace_if(values, is_within, NAN);
  }
  Column column{.name = variable.name, .type = settle_type(variable)};
  for (const auto& [code, label] : ValueLabels(variable.labels)) {
    if (column.type == ColumnType::categorical || !is_non_answer(label)) continue;
    variable.labels.erase(code);
    if (column.type == ColumnType::numeric) column.notation.missing_codes.push_back(code);
    if (std::ranges::count(values, code) == 0) continue;
    std::ranges::replace(values, code, NAN);
    remarks.note("non_answers",
                 message("answers labelled {} count as missing, except among categories", in_quotes(label)));
  }
  if (column.type != ColumnType::numeric) {
    name_bare_codes(variable, column.type);
    Levels levels;
    std::vector<double>& codes = column.notation.level_codes;
    for (const auto& [code, label] : variable.labels) {
      std::string name = label;
      while (levels.find(name) >= 0) name = format_text("{} ({})", name, code);
      levels.add(name);
      codes.push_back(code);
    }
    for (double& value : values) {
      if (!std::isnan(value)) value = static_cast<double>(std::ranges::lower_bound(codes, value) - codes.begin());
    }
    column.levels = levels.names();
  }
  column.values = std::move(values);
  return column;
}

}  // namespace coterie
