#include "coterie/pipeline/describe.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "coterie/base/named.h"
#include "coterie/data/weights.h"
#include "coterie/explain/descriptions.h"
#include "coterie/model/model.h"
#include "coterie/model/predict.h"
#include "coterie/pipeline/shown_features.h"

namespace coterie {
namespace {

/// Of a sparse table its markers, and of a wide one the features that were kept.
std::vector<Column> columns_to_describe(const Table& table, const Result& result) {
  std::vector<Column> kept = profiled_features(table, result);
  if (!result.model || result.model->preprocessing.reduction) return kept;
  const std::vector<std::string> names = names_of(result.model->columns);
  const std::set<std::string_view> used(names.begin(), names.end());
  std::erase_if(kept, [&](const Column& column) { return !used.contains(column.name); });
  return kept;
}

}  // namespace

void describe_result(const Table& table, Result& result) {
  result.weights = table.weights;
  const std::vector<Column> chosen = columns_to_describe(table, result);
  Descriptions found = describe_clusters(chosen, result.partition, result.confidence, result.weights);
  result.descriptions = std::move(found.sentences);
  result.examples = std::move(found.examples);
  if (!result.model) return;
  Model model = *result.model;
  model.descriptions = result.descriptions;
  model.cluster_shares = cluster_shares(result.partition, result.weights);
  result.model = std::make_shared<const Model>(std::move(model));
}

}  // namespace coterie
