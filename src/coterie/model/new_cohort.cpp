#include "coterie/model/new_cohort.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/words.h"
#include "coterie/data/modality.h"
#include "coterie/parse/bound_pairs.h"
#include "coterie/transform/correction.h"

namespace coterie {
namespace {

/// Means and standard deviations of fewer objects say more about those objects than about their platform.
constexpr Index kMinCohort = 20;

std::vector<std::string> covariates_of(const Model& model) {
  std::vector<std::string> names;
  if (!model.preprocessing.correction) return names;
  for (const Correction::Part& part : model.preprocessing.correction->parts) {
    for (const Covariate& covariate : part.covariates) names.push_back(covariate.column.name);
  }
  return names;
}

/// Sparse and normalized rows can have no missing value, so an absent count is 0 there.
void add_empty_columns(Table& table, const Model& model, const std::vector<std::string>& names) {
  if (table.sparse) {
    SparseFeatures features = *table.sparse;
    features.matrix.columns += std::ssize(names);
    features.names.insert(features.names.end(), names.begin(), names.end());
    table.sparse = std::make_shared<const SparseFeatures>(std::move(features));
    return;
  }
  const Reduction* reduction = model.preprocessing.reduction.get();
  const bool needs_zeros = reduction != nullptr && reduction->normalization != Normalization::none;
  const Numbers empty(std::vector<double>(table.rows(), needs_zeros ? 0 : NAN));
  for (const std::string& name : names) table.columns.push_back({.name = name, .values = empty});
}

void remark_on_absent_columns(const Model& model, const std::vector<std::string>& absent, Remarks& remarks) {
  const std::unordered_set<std::string_view> is_absent(absent.begin(), absent.end());
  const std::vector<Column>& features =
      model.preprocessing.reduction ? model.preprocessing.reduction->columns : model.columns;
  const Index shared = std::ranges::count_if(features, [&](const Column& c) { return !is_absent.contains(c.name); });
  if (shared == 0) {
    throw InputError("no_shared_features", message("the table has none of the model's {}, such as {}",
                                                   count_of(std::ssize(features), "feature"), first_few(absent, 3)));
  }
  const Message count =
      message("The table has {} of the model's {}", shared, count_of(std::ssize(features), "feature"));
  if (2 * shared < std::ssize(features)) {
    remarks.warn("few_shared_features",
                 message("{}, which is under half. A model that is fitted to the shared features alone, with {}, is "
                         "likely to label it better.",
                         count, option("columns")));
  } else {
    remarks.note("shared_features", message("{}.", count));
  }
  for (const std::string& name : covariates_of(model)) {
    if (is_absent.contains(name))
      remarks.warn("covariate_missing", message("The table has no '{}', so it was not adjusted for it.", name));
  }
}

bool has_negative_value(const Column& column) {
  for (Index i = 0; i < column.values.size(); ++i) {
    if (column.values[i] < 0) return true;
  }
  return false;
}

}  // namespace

Table with_model_columns(const Model& model, Table table, bool partial, Remarks& remarks) {
  for (const std::string& name : covariates_of(model)) {
    const Column* annotation = find_named(table.annotations, name);
    if (annotation != nullptr && find_named(table.columns, name) == nullptr) table.columns.push_back(*annotation);
  }
  if (!partial || (table.sparse && table.sparse->names.empty())) return table;
  const std::vector<std::string> names = table.sparse ? table.sparse->names : names_of(table.columns);
  std::unordered_set<std::string> present(names.begin(), names.end());
  for (const BoundPair& pair : find_bound_pairs(names)) present.insert(pair.name);
  std::vector<std::string> absent = names_of(columns_of(model));
  std::erase_if(absent, [&](const std::string& name) { return present.contains(name); });
  remark_on_absent_columns(model, absent, remarks);
  add_empty_columns(table, model, absent);
  return table;
}

Preprocessing without_logarithms(Preprocessing steps, const Table& conformed, Remarks& remarks) {
  bool is_changed = steps.log && std::ranges::any_of(conformed.columns, has_negative_value);
  steps.log = steps.log && !is_changed;
  if (steps.correction) {
    Correction correction = *steps.correction;
    for (Correction::Part& part : correction.parts) {
      const auto is_negative = [&](const Correction::Feature& f) {
        return has_negative_value(conformed.columns[f.column]);
      };
      if (!part.log || std::ranges::none_of(part.features, is_negative)) continue;
      part.log = false;
      part.size_factors.reset();
      is_changed = true;
    }
    steps.correction = std::make_shared<const Correction>(std::move(correction));
  }
  if (!is_changed) return steps;
  remarks.warn("taken_as_logarithms",
               "The table has negative values, so it was taken to hold normalized logarithms already.");
  return steps;
}

void restandardize(Table& prepared, const Encoding& encoding, Remarks& remarks) {
  const Index rows = prepared.rows();
  if (rows < 3) {
    throw InputError("too_few_rows", message("{} needs a cohort, and the table has {}", option("restandardize"),
                                             count_of(rows, "row")));
  }
  const Encoding own = Encoding::fit(prepared, Scale::none);
  for (Index j = 0; j < std::ssize(prepared.columns); ++j) {
    Column& column = prepared.columns[j];
    if (column.type != ColumnType::numeric) continue;
    const Encoding::Variable& from = own.variables[j];
    const Encoding::Variable& to = encoding.variables[j];
    const double factor = from.deviation > 0 ? to.deviation / from.deviation : 0;
    std::vector<double> values(rows);
    for (Index i = 0; i < rows; ++i) values[i] = to.means[0] + ((column.values[i] - from.means[0]) * factor);
    column.values = std::move(values);
  }
  remarks.note("restandardized",
               "Gave each numeric feature its training mean and standard deviation. That assumes that this cohort has "
               "about the same mix of clusters as the training table.");
  if (rows < kMinCohort) {
    remarks.warn("small_cohort",
                 message("With only {} objects, the means and standard deviations that {} uses are rough.", rows,
                         option("restandardize")));
  }
}

void warn_of_other_scale(const Prediction& prediction, Remarks& remarks) {
  const Index rows = std::ssize(prediction.novel);
  if (rows < kMinCohort || 2 * std::count(prediction.novel.begin(), prediction.novel.end(), true) <= rows) return;
  remarks.warn("other_scale",
               message("Most objects resemble no cluster. If this cohort was measured on another platform, {} "
                       "scales it by its own means and standard deviations.",
                       option("restandardize")));
}

std::vector<std::vector<bool>> presence_in_views(const Model& model, const Table& prepared) {
  std::vector<std::vector<bool>> presence;
  if (!model.preprocessing.correction || model.preprocessing.reduction) return presence;
  Index next = 0;
  for (const Correction::Part& part : model.preprocessing.correction->parts) {
    Modality view;
    while (view.columns.size() < part.features.size()) view.columns.push_back(next++);
    std::vector<bool>& has = presence.emplace_back(prepared.rows());
    for (const Index row : view.rows_in(prepared)) has[row] = true;
  }
  return presence;
}

}  // namespace coterie
