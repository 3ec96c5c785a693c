#include "coterie/pipeline/finish.h"

#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/cluster/microaggregation.h"
#include "coterie/data/row_names.h"
#include "coterie/diagnostics/confounders.h"
#include "coterie/explain/descriptions.h"
#include "coterie/explain/followed_features.h"
#include "coterie/explain/topics.h"
#include "coterie/model/cluster_numbers.h"
#include "coterie/model/model.h"
#include "coterie/model/predict.h"
#include "coterie/model/rare_levels.h"
#include "coterie/pipeline/shown_features.h"
#include "coterie/result/parts.h"
#include "coterie/validate/truth.h"

namespace coterie {
namespace {

/// Of a sparse table its markers, and of a wide one the features that were kept.
std::vector<Column> columns_to_describe(const Table& table, const Result& result) {
  std::vector<Column> all = profiled_features(table, result);
  if (!result.chain || table.sparse) return all;
  const std::vector<bool> used = were_used(all, *result.chain);
  std::vector<Column> kept;
  for (std::size_t j = 0; j < all.size(); ++j) {
    if (used[j]) kept.push_back(std::move(all[j]));
  }
  return kept;
}

/// The result's descriptions, but for what they say of a rare category or of a cluster that the model leaves out.
std::vector<std::string> descriptions_for_model(std::vector<Column> columns, const Result& result) {
  bool any_hidden = false;
  for (Column& column : columns) {
    const RareLevels rare(column);
    any_hidden = any_hidden || rare.any();
    column = rare.hidden_in(std::move(column));
  }
  std::vector<std::string> sentences =
      any_hidden ? describe_clusters(columns, result.partition, result.confidence, result.weights).sentences
                 : result.descriptions;
  for (Label c = 0; c < result.partition.k(); ++c) {
    if (result.partition.cluster_sizes()[c] < kMinWholeCluster) sentences[c].clear();
  }
  return sentences;
}

void describe(const Table& table, Result& result) {
  const std::vector<Column> chosen = columns_to_describe(table, result);
  Descriptions found = describe_clusters(chosen, result.partition, result.confidence, result.weights);
  result.descriptions = std::move(found.sentences);
  if (std::vector<std::string> topics = describe_topics(table, result.partition); !topics.empty())
    result.descriptions = std::move(topics);
  result.examples = std::move(found.examples);
  name_followed_features(result.alternatives, chosen);
  if (!result.model) return;
  Model model = *result.model;
  model.descriptions = descriptions_for_model(chosen, result);
  result.model = std::make_shared<const Model>(std::move(model));
}

void warn_of_contradicted_rows(const Table& table, Result& result) {
  if (!result.steering || result.steering->contradicted.empty()) return;
  const std::vector<Index>& rows = result.steering->contradicted;
  result.remarks.warn("known_contradicted",
                      message("The data contradict the known class of {}: {}. Each lies among rows of another class, "
                              "and has kept its own.",
                              count_of(std::ssize(rows), "row"), rows_in_words(table, rows)));
}

}  // namespace

void finish(const Table& table, Result& result) {
  if (table.truth) result.scores = truth_scores(table, untold_part(result));
  check_confounders(table, result);
  result.weights = table.weights;
  if (result.recipe.preset) describe(table, result);  // Clusterings that were made elsewhere have no features.
  warn_of_contradicted_rows(table, result);
  name_after_classes(result, KnownClasses(table.known));
}

}  // namespace coterie
