#include "coterie/data/preprocess.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/parallel.h"
#include "coterie/base/text.h"

namespace coterie {
namespace {

bool holds_numbers(const Column& column) {
  return column.type == ColumnType::numeric || column.type == ColumnType::interval;
}

template <class Map>
Column with_numbers_mapped(Column column, Map map) {
  for (Numbers* numbers : {&column.values, &column.upper}) {
    std::vector<double> mapped(numbers->size());
    for (Index i = 0; i < numbers->size(); ++i) mapped[i] = map((*numbers)[i]);
    *numbers = std::move(mapped);
  }
  for (std::vector<Bin>& bins : column.histograms) {
    for (Bin& bin : bins) bin = {map(bin.lower), map(bin.upper), bin.weight};
  }
  return column;
}

Column logarithm(const Column& column) {
  for (Index i = 0; i < column.size(); ++i) {
    if (column.values[i] < 0) {
      refuse("--log needs values of 0 or more, but '{}' is {} in row {}; the table may hold logarithms already",
             column.name, column.values[i], i + 1);
    }
  }
  return with_numbers_mapped(column, [](double x) { return std::log2(1 + x); });
}

double median(std::vector<double>& values) {
  const auto middle = values.begin() + (std::ssize(values) / 2);
  std::nth_element(values.begin(), middle, values.end());
  return values.size() % 2 == 1 ? *middle : (*middle + *std::max_element(values.begin(), middle)) / 2;
}

struct Spread {
  double median = 0;
  double deviation = 0;
};

/// An interval counts by its midpoint.
Spread spread_of(const Column& column) {
  std::vector<double> values;
  for (Index i = 0; i < column.size(); ++i) {
    if (column.is_missing(i)) continue;
    values.push_back(column.type == ColumnType::interval ? (column.values[i] + column.upper[i]) / 2 : column.values[i]);
  }
  const double centre = median(values);
  for (double& value : values) value = std::abs(value - centre);
  return {centre, median(values)};
}

bool has_a_value(const Column& column) {
  for (Index i = 0; i < column.size(); ++i) {
    if (!column.is_missing(i)) return true;
  }
  return false;
}

}  // namespace

Preprocessing Preprocessing::fit(const Table& table, const PreprocessOptions& options, Remarks& remarks) {
  std::vector<Index> numeric;
  Preprocessing steps{.log = options.log};
  for (Index j = 0; j < std::ssize(table.columns); ++j) {
    const Column& column = table.columns[j];
    if (!has_a_value(column)) {
      remarks.note(format_text("Left out '{}', which has no values.", column.name));
    } else if (holds_numbers(column)) {
      numeric.push_back(j);
    } else {
      steps.kept.push_back({j, 0});
    }
  }
  std::vector<Spread> spreads(table.columns.size());
  if (options.center || options.top_features > 0) {
    parallel_for(std::ssize(numeric), [&](Index i) {
      const Column& column = table.columns[numeric[i]];
      spreads[numeric[i]] = spread_of(options.log ? logarithm(column) : column);
    });
  }
  if (options.top_features > 0 && options.top_features < std::ssize(numeric)) {
    remarks.note(format_text("Kept the {} of {} numeric features with the largest median absolute deviation.",
                             options.top_features, numeric.size()));
    std::stable_sort(numeric.begin(), numeric.end(),
                     [&](Index a, Index b) { return spreads[a].deviation > spreads[b].deviation; });
    numeric.resize(options.top_features);
  }
  for (const Index j : numeric) steps.kept.push_back({j, options.center ? spreads[j].median : 0});
  std::sort(steps.kept.begin(), steps.kept.end(), [](const Kept& a, const Kept& b) { return a.column < b.column; });
  return steps;
}

Table Preprocessing::apply(const Table& table) const {
  Table prepared{.dissimilarities = table.dissimilarities, .rules = table.rules};
  for (const auto& [j, shift] : kept) {
    Column& column = prepared.columns.emplace_back(table.columns[j]);
    if (!holds_numbers(column)) continue;
    if (log) column = logarithm(column);
    if (shift != 0) column = rescaled(std::move(column), shift, 1);
  }
  return prepared;
}

Column rescaled(Column column, double shift, double factor) {
  return with_numbers_mapped(std::move(column), [=](double x) { return (x - shift) * factor; });
}

}  // namespace coterie
