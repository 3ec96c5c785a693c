#include "coterie/transform/preprocess.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/numeric/median.h"
#include "coterie/transform/correction.h"
#include "coterie/transform/reduction.h"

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

/// A rule's bounds are values of its column, so they go through every increasing map that the column does.
template <class Map>
void map_rule_bounds(std::vector<Rule>& rules, const std::string& column, Map map) {
  for (Rule& rule : rules) {
    for (Rule::Values* side : {&rule.premise, &rule.conclusion}) {
      if (side->column != column || !side->levels.empty()) continue;
      side->lower = map(side->lower);
      side->upper = map(side->upper);
    }
  }
}

/// A rule's bound may lie below every value that has a logarithm.
double log2_1p(double x) { return std::log2(1 + std::max(x, -1.0)); }

Column logarithm(const Column& column) {
  for (Index i = 0; i < column.size(); ++i) {
    if (column.values[i] < 0) {
      throw InputError(
          "log_of_negative",
          message("{} needs values of 0 or more, but '{}' is {} in row {}; the table may hold logarithms already",
                  option("log"), column.name, column.values[i], RowRef{i}));
    }
  }
  return with_numbers_mapped(column, log2_1p);
}

struct MedianAndMad {
  double median = 0;
  double deviation = 0;
};

/// An interval counts by its midpoint.
MedianAndMad median_and_mad(const Column& column) {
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
      remarks.note("empty_feature", message("Left out '{}', which has no values.", column.name));
    } else if (holds_numbers(column)) {
      numeric.push_back(j);
    } else {
      steps.kept.push_back({j, 0});
    }
  }
  std::vector<MedianAndMad> summaries(table.columns.size());
  if (options.center || options.top_features > 0) {
    parallel_for(std::ssize(numeric), [&](Index i) {
      const Column& column = table.columns[numeric[i]];
      summaries[numeric[i]] = median_and_mad(options.log ? logarithm(column) : column);
    });
  }
  if (options.top_features > 0 && options.top_features < std::ssize(numeric)) {
    remarks.note("top_features",
                 message("Kept the {} of {} numeric features with the largest median absolute deviation.",
                         options.top_features, numeric.size()));
    std::stable_sort(numeric.begin(), numeric.end(),
                     [&](Index a, Index b) { return summaries[a].deviation > summaries[b].deviation; });
    numeric.resize(options.top_features);
  }
  for (const Index j : numeric) steps.kept.push_back({j, options.center ? summaries[j].median : 0});
  std::sort(steps.kept.begin(), steps.kept.end(), [](const Kept& a, const Kept& b) { return a.column < b.column; });
  return steps;
}

Preprocessing Preprocessing::of(Reduction reduction) {
  Preprocessing steps;
  for (Index c = 0; c < reduction.components(); ++c) steps.kept.push_back({c, 0});
  steps.reduction = std::make_shared<const Reduction>(std::move(reduction));
  return steps;
}

Table Preprocessing::apply(const Table& given) const {
  const Table corrected = correction ? correction->apply(given) : Table();
  const Table& table = correction ? corrected : given;
  if (reduction) return reduction->apply(table);
  Table prepared{.dissimilarities = table.dissimilarities, .rules = table.rules, .missing_codes = table.missing_codes};
  for (const auto& [j, shift] : kept) {
    Column& column = prepared.columns.emplace_back(table.columns[j]);
    if (!holds_numbers(column)) continue;
    if (log) {
      column = logarithm(column);
      map_rule_bounds(prepared.rules, column.name, log2_1p);
    }
    if (shift != 0) rescale_column(prepared, std::ssize(prepared.columns) - 1, shift, 1);
  }
  return prepared;
}

void rescale_column(Table& table, Index j, double shift, double factor) {
  const auto map = [=](double x) { return (x - shift) * factor; };
  Column& column = table.columns[j];
  column = with_numbers_mapped(std::move(column), map);
  map_rule_bounds(table.rules, column.name, map);
}

}  // namespace coterie
