#include "coterie/select_k/structure_features.h"

#include <algorithm>
#include <cmath>

#include "coterie/data/copula.h"
#include "coterie/numeric/vectors.h"

namespace coterie {
namespace {

constexpr Index kMostFeatures = 64;
constexpr Index kComponents = 10;

bool varies(std::span<const float> values) {
  const auto known = std::find_if(values.begin(), values.end(), [](float x) { return !std::isnan(x); });
  return std::any_of(known, values.end(), [&](float x) { return x < *known || x > *known; });
}

TestFeatures ordered_features(const Objects& objects, const std::vector<Index>& rows) {
  double largest = 0;
  for (const Encoding::Variable& variable : objects.encoding.variables) largest = std::max(largest, variable.deviation);
  TestFeatures features;
  std::vector<float> values;
  const auto add = [&](double deviation, auto value) {
    for (const Index row : rows) values.push_back(static_cast<float>(value(row)));
    if (!varies(std::span(values).last(rows.size()))) return values.resize(values.size() - rows.size());
    features.alike.push_back(1);
    features.own_units.push_back(static_cast<float>(deviation / largest));
  };
  for (std::size_t j = 0; j < objects.table.columns.size(); ++j) {
    const Column& column = objects.table.columns[j];
    const Encoding::Variable& variable = objects.encoding.variables[j];
    const auto feature = [&](Index row, Index f) { return objects.features(row, variable.first_feature + f); };
    if (column.type == ColumnType::interval) {
      // From the doubles, so that equal widths stay equal.
      const double centre = variable.means[0] + variable.means[1];
      add(variable.deviation, [&](Index i) { return (column.values[i] + column.upper[i] - centre) * variable.factor; });
      add(0, [&](Index i) { return (column.upper[i] - column.values[i]) * variable.factor; });
    } else if (is_ordered(column)) {
      add(variable.deviation, [&](Index i) { return feature(i, variable.features() / 2); });
    }
    if (column.type == ColumnType::histogram) {
      add(0, [&](Index i) { return feature(i, variable.features() - 1) - feature(i, 0); });
    }
  }
  features.values = {std::ssize(features.alike), std::ssize(rows), std::move(values)};
  return features;
}

/// Principal components, and beside them the few features that vary far more than most: ranks would hide those.
TestFeatures condense(const TestFeatures& wide, const Random& random) {
  constexpr float kFarMore = 1.5;
  const Index objects = wide.values.columns();
  const Index count = std::min(kComponents, objects / 4);
  Matrix<float> components = score_components(wide.values, count, random);
  TestFeatures features{.own_units = std::vector<float>(count), .condensed = true};
  for (Index c = 0; c < count; ++c) features.alike.push_back(normalise(components.row(c)));
  std::vector<float> values(components.values().begin(), components.values().end());

  const std::vector<float>& deviations = wide.own_units;
  std::vector<Index> order = iota(std::ssize(deviations));
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return deviations[a] > deviations[b]; });
  for (const Index j : std::span(order).first(count)) {
    if (deviations[j] <= kFarMore * deviations[order[order.size() / 2]]) break;
    values.insert(values.end(), wide.values.row(j).begin(), wide.values.row(j).end());
    features.alike.push_back(0);
    features.own_units.push_back(deviations[j]);
  }
  features.values = {std::ssize(features.alike), objects, std::move(values)};
  return features;
}

}  // namespace

bool is_ordered(const Column& column) {
  if (column.type == ColumnType::categorical) return column.levels.size() <= 2;
  return column.type != ColumnType::set && column.type != ColumnType::weighted_set;
}

TestFeatures test_features(const Objects& objects, const std::vector<Index>& rows, const Random& random) {
  TestFeatures features = ordered_features(objects, rows);
  if (features.values.rows() > std::min(kMostFeatures, std::ssize(rows) * 2 / 3)) features = condense(features, random);
  normalise(features.alike);
  normalise(features.own_units);
  return features;
}

}  // namespace coterie
