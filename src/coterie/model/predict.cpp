#include "coterie/model/predict.h"

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/model/model.h"
#include "coterie/model/predictor.h"
#include "coterie/validate/truth.h"

namespace coterie {
namespace {

/// The rows to label may be a single one, or have no known class yet. That is no reason to refuse them.
void add_truth_scores(Prediction& prediction, const Table& table) {
  try {
    prediction.scores = truth_scores(table, Partition(prediction.labels));
  } catch (const InputError& error) {
    prediction.remarks.note("not_scored", message("The labels were not scored: {}.", error.diagnostic().message));
  }
}

}  // namespace

Prediction predict(const Model& model, const Table& table, const PredictOptions& predict_options,
                   const RunOptions& options) {
  const RunScope scope(options);
  Predictor predictor(model, predict_options);
  Prediction prediction = predictor.label(table);
  predictor.finish(prediction);
  if (table.truth) add_truth_scores(prediction, table);
  return prediction;
}

const std::vector<Column>& columns_of(const Model& model) { return model.chain.inputs; }

std::vector<std::string> missing_codes_of(const Model& model) {
  std::vector<std::string> codes;
  for (const auto& [name, value] : model.reading) {
    if (name == Model::Setting::kMissing) codes.push_back(value);
  }
  return codes;
}

const Recipe& recipe_of(const Model& model) { return model.recipe; }

int clusters_of(const Model& model) { return model.classifier.clusters(); }

}  // namespace coterie
