#include "coterie/model/predict.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/model/member_labels.h"
#include "coterie/model/missing_values.h"
#include "coterie/model/model.h"
#include "coterie/model/new_cohort.h"
#include "coterie/model/unusable_rows.h"
#include "coterie/outliers/outliers.h"
#include "coterie/parse/conform.h"
#include "coterie/validate/truth.h"

namespace coterie {
namespace {

/// Rows are labelled this many at a time, so that memory grows with neither the members nor their exemplars.
constexpr Index kBlock = 2048;

/// A file's reader refuses these, but an array may hold them.
void check_finite(const Table& table) {
  for (const Column& column : table.columns) {
    for (const Numbers* numbers : {&column.values, &column.upper}) {
      for (Index i = 0; i < numbers->size(); ++i) {
        if (std::isinf((*numbers)[i]))
          throw InputError("infinite_value",
                           message("'{}' holds {}, which cannot be labelled; replace it", column.name, (*numbers)[i]));
      }
    }
  }
}

ConsensusClassifier::Outcome vote(const Model& model, const Objects& objects) {
  const std::vector<std::vector<Label>> labels = labels_of_members(model, objects);
  std::vector<Labeling> labelings;
  std::vector<Index> voters;
  for (Index l = 0; l < std::ssize(labels); ++l) {
    Labeling labeling(labels[l]);
    if (labeling.labelled() == 0) continue;
    labelings.push_back(std::move(labeling));
    voters.push_back(l);
  }
  return model.classifier.predict(Ensemble(std::move(labelings)), voters);
}

/// Fills in the prediction for the rows of `prepared`, which stand at these `positions` in it.
void label_rows(const Model& model, const Table& prepared, std::span<const Index> positions, Prediction& prediction) {
  const Index n = std::ssize(positions);
  std::vector<char> novel(prediction.labels.size());  // Threads cannot share a vector of bool.
  parallel_for("predicting", (n + kBlock - 1) / kBlock, [&](Index block) {
    std::vector<Index> rows(std::min(kBlock, n - (block * kBlock)));
    std::iota(rows.begin(), rows.end(), block * kBlock);
    std::erase_if(rows, [&](Index row) { return is_blank(prepared, row); });
    if (rows.empty()) return;
    const Objects objects(prepared.select(rows), model.encoding);
    check_finite(objects.table);
    ConsensusClassifier::Outcome outcome = vote(model, objects);
    cap_confidence(model, objects, outcome.confidence);
    const std::vector<bool> flags = model.novelty.flag(objects);
    const std::vector<double> scores = model.outliers ? model.outliers->scores(objects.table) : std::vector<double>();
    for (Index i = 0; i < objects.size(); ++i) {
      const Index at = positions[rows[i]];
      const bool is_set_aside = model.outliers && is_outlier(scores[i]);
      if (model.outliers) prediction.outlier_scores[at] = scores[i];
      if (!prediction.shares.empty()) std::ranges::copy(outcome.shares.row(i), prediction.shares.row(at).begin());
      novel[at] = flags[i] || is_set_aside ? 1 : 0;
      if (is_set_aside) continue;
      prediction.labels[at] = outcome.labels[i];
      prediction.confidence[at] = outcome.confidence[i];
    }
  });
  prediction.novel.assign(novel.begin(), novel.end());
}

/// Remarks on the novel rows and on those without a label. The `untransformable` ones have a warning already.
void add_counts_to_remarks(Prediction& prediction, Index untransformable) {
  Remarks& remarks = prediction.remarks;
  const Index n = std::ssize(prediction.labels);
  const Index outliers = std::ranges::count_if(prediction.outlier_scores, is_outlier);
  const Index novel = std::count(prediction.novel.begin(), prediction.novel.end(), true) - outliers;
  const Index blank = std::ranges::count(prediction.labels, kNoLabel) - outliers - untransformable;
  if (outliers > 0)
    remarks.note("outliers_set_aside", message("Set aside {} of {} as outliers.", outliers, count_of(n, "row")));
  if (novel > 0) {
    remarks.warn("novel_rows",
                 message("{} of {} resembled no cluster, and got the flag 'novel'.", novel, count_of(n, "object")));
  }
  if (blank > 0) remarks.warn("blank_rows", message("{} with no usable value got no cluster.", count_of(blank, "row")));
}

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
  Remarks remarks = table.remarks;
  // A table with codes of its own had them applied when it was read.
  const std::vector<std::string> codes =
      table.missing_codes.empty() ? missing_codes_of(model) : std::vector<std::string>();
  if (table.sparse && model.chain.find<Components>() == nullptr) {
    throw InputError("sparse_rows",
                     message("the model was fitted without {}, so it takes no sparse matrix", option("components")));
  }
  Table conformed =
      conform(with_model_columns(model, table, predict_options.partial, remarks), columns_of(model), codes, remarks);
  if (!predict_options.partial) warn_of_blank_columns(conformed, remarks);
  Chain chain = predict_options.restandardize ? without_logarithms(model.chain, conformed, remarks) : model.chain;
  if (predict_options.partial) chain.fill_only_features_of(table);
  const Index n = conformed.rows();
  const std::vector<Index> refused = untransformable_rows(chain, conformed, remarks);
  std::vector<Index> usable = iota(n);
  if (!refused.empty()) {
    std::erase_if(usable, [&](Index row) { return std::ranges::binary_search(refused, row); });
    conformed = conformed.select(usable);
  }
  Prediction prediction{.labels = std::vector<Label>(n, kNoLabel),
                        .confidence = std::vector<double>(n, std::nan("")),
                        .shares = {predict_options.with_shares ? n : 0, clusters_of(model), std::nan("")},
                        .remarks = std::move(remarks),
                        .outlier_scores = std::vector<double>(model.outliers ? n : 0, std::nan(""))};
  Table prepared = chain.apply(conformed);
  if (predict_options.restandardize) restandardize(prepared, model.encoding, prediction.remarks);
  label_rows(model, prepared, usable, prediction);
  if (!predict_options.restandardize) warn_of_other_scale(prediction, prediction.remarks);
  add_counts_to_remarks(prediction, std::ssize(refused));
  for (const Index row : refused) prediction.novel[row] = true;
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
