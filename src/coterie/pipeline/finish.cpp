#include "coterie/pipeline/finish.h"

#include "coterie/data/weights.h"
#include "coterie/diagnostics/confounders.h"
#include "coterie/explain/descriptions.h"
#include "coterie/model/model.h"
#include "coterie/model/predict.h"
#include "coterie/pipeline/shown_features.h"
#include "coterie/validate/truth.h"

namespace coterie {
namespace {

/// Of a sparse table its markers, and of a wide one the features that were kept.
std::vector<Column> columns_to_describe(const Table& table, const Result& result) {
  std::vector<Column> all = profiled_features(table, result);
  if (!result.chain) return all;
  const std::vector<bool> used = were_used(all, *result.chain);
  std::vector<Column> kept;
  for (std::size_t j = 0; j < all.size(); ++j) {
    if (used[j]) kept.push_back(std::move(all[j]));
  }
  return kept;
}

}  // namespace

void finish(const Table& table, Result& result) {
  result.scores = truth_scores(table, result.partition);
  check_confounders(table, result);
  result.weights = table.weights;
  if (!result.recipe.preset) return;  // Of clusterings that were made elsewhere, nothing is known to describe.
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
