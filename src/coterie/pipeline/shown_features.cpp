#include "coterie/pipeline/shown_features.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "coterie/base/message.h"
#include "coterie/config/corrections.h"
#include "coterie/data/table_checks.h"
#include "coterie/explain/marker_columns.h"
#include "coterie/model/model.h"
#include "coterie/pipeline/prepare.h"

namespace coterie {
namespace {

/// So many features of a sparse table are made dense to be ranked as markers.
constexpr Index kSparseMarkers = 100;

template <class Map>
void map_values(Column& column, Map map) {
  std::vector<double> values(column.size());
  for (Index i = 0; i < column.size(); ++i) values[i] = map(column.values[i], i);
  column.values = std::move(values);
}

std::vector<Column> sparse_features_as_clustered(const Table& table, const Result& result) {
  std::vector<Column> features = marker_columns(*table.sparse, result.partition, kSparseMarkers);
  const bool are_counts = result.recipe.normalize == "counts";
  if (!are_counts && result.recipe.log != true) return features;
  const SparseRows& matrix = table.sparse->matrix;
  // The rows' totals stand for all their counts, which gives the same size factors.
  Matrix<double> totals(matrix.rows(), 1, 1);
  for (Index i = 0; i < matrix.rows() && are_counts; ++i) {
    totals(i, 0) =
        std::accumulate(matrix.values.begin() + matrix.starts[i], matrix.values.begin() + matrix.starts[i + 1], 0.0);
  }
  const Table depths = Table::numeric(std::move(totals));
  const std::vector<double> factors = SizeFactors::fit(depths, iota(1), SizeFactors::Kind::total).of(depths);
  for (Column& column : features)
    map_values(column, [&](double x, Index i) { return std::log2(1 + (x / factors[i])); });
  return features;
}

std::vector<Column> features_as_clustered(const Table& table, const Result& result) {
  if (table.sparse) return sparse_features_as_clustered(table, result);
  Recipe recipe = result.recipe;
  if (recipe.normalize == "counts") recipe = {.log = true, .normalize = "total"};
  std::vector<CorrectionOptions> steps = correction_options(recipe);
  if (steps.empty()) steps.push_back({.may_be_raw_counts = false, .preprocess = {.log = recipe.log.value_or(false)}});
  Remarks repeated;
  return Correction::fit(table, steps, repeated).apply(table).columns;
}

std::vector<bool> were_used(const std::vector<Column>& features, const Table& table, const Result& result) {
  std::vector<bool> used(features.size(), true);
  if (!result.recipe.top_features && !result.recipe.view_steps) return used;
  Recipe recipe = result.recipe;
  Remarks repeated;
  const Preprocessing steps = result.model ? result.model->preprocessing : fit_preprocessing(table, recipe, repeated);
  std::unordered_set<std::string> kept;
  if (steps.reduction) {
    for (std::size_t j = 0; j < steps.reduction->columns.size(); ++j) {
      if (steps.reduction->weights[j] != 0) kept.insert(steps.reduction->columns[j].name);
    }
  } else {
    for (const Column& column : result.model ? result.model->columns : steps.apply(table).columns)
      kept.insert(column.name);
  }
  for (std::size_t j = 0; j < features.size(); ++j) used[j] = kept.contains(features[j].name);
  return used;
}

}  // namespace

std::vector<Column> profiled_features(const Table& table, const Result& result) {
  if (table.sparse) return marker_columns(*table.sparse, result.partition);
  const std::vector<CorrectionOptions> steps = correction_options(result.recipe);
  if (steps.empty() || table.columns.empty()) return table.columns;
  Remarks repeated;
  Correction correction = Correction::fit(table, steps, repeated);
  // Effects are removed from the logarithms, which are then undone. Without effects they need not be taken.
  std::vector<Column> features;
  for (Correction::Part& part : correction.parts) {
    part.log = part.log && !part.covariates.empty();
    std::vector<Column> own = Correction{.parts = {part}}.apply(table).columns;
    for (std::size_t j = 0; j < own.size(); ++j) {
      if (own[j].type != ColumnType::numeric) {
        own[j] = table.columns[part.features[j].column];
      } else if (part.log) {
        map_values(own[j], [](double x, Index) { return x < 0 ? 0 : std::exp2(x) - 1; });
      }
      features.push_back(std::move(own[j]));
    }
  }
  return features;
}

Markers markers_of(const Table& table, const Result& result, std::span<const Index> rows) {
  if (table.features() == 0) return {};
  check_table(table);
  if (table.rows() != result.partition.size()) {
    throw InputError("length_mismatch", message("the table has {}, but {} were clustered",
                                                count_of(table.rows(), "row"), result.partition.size()));
  }
  std::vector<Label> labels = rows.empty() ? result.partition.labels() : std::vector<Label>(table.rows(), kNoLabel);
  for (const Index row : rows) labels[row] = result.partition[row];
  Markers markers{features_as_clustered(table, result)};
  markers.used = were_used(markers.features, table, result);
  markers.clusters = markers_by_cluster(markers.features, labels, result.partition.k());
  return markers;
}

}  // namespace coterie
