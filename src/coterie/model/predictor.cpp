#include "coterie/model/predictor.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/model/drift.h"
#include "coterie/model/member_labels.h"
#include "coterie/model/missing_values.h"
#include "coterie/model/new_cohort.h"
#include "coterie/model/unusable_rows.h"
#include "coterie/outliers/outliers.h"
#include "coterie/parse/conform.h"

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

/// The table in the model's columns, types and levels.
Table conformed_to(const Model& model, const Table& table, bool partial, Remarks& remarks) {
  // A table with codes of its own had them applied when it was read.
  const std::vector<std::string> codes =
      table.missing_codes.empty() ? missing_codes_of(model) : std::vector<std::string>();
  if (table.sparse && model.chain.find<Components>() == nullptr) {
    throw InputError("sparse_rows",
                     message("the model was fitted without {}, so it takes no sparse matrix", option("components")));
  }
  Table conformed = conform(with_model_columns(model, table, partial, remarks), columns_of(model), codes, remarks);
  conformed.source_rows = table.source_rows;
  if (!partial) warn_of_blank_columns(conformed, remarks);
  return conformed;
}

void warn_of_drift(const Drift& drift, Remarks& remarks) {
  if (drift.causes.empty()) return;
  remarks.warn("drift", message("The table has drifted from the training table. Above all, {}.",
                                drift.causes.front().description));
}

}  // namespace

Predictor::Predictor(const Model& model, const PredictOptions& options) : model_(model), options_(options) {
  totals_.clusters.resize(clusters_of(model));
  totals_.novel_by_cluster.resize(clusters_of(model));
}

Prediction Predictor::label(const Table& batch) {
  Remarks remarks = batch.remarks;
  Table conformed = conformed_to(model_, batch, options_.partial, remarks);
  Chain chain = options_.restandardize ? without_logarithms(model_.chain, conformed, remarks) : model_.chain;
  if (options_.partial) chain.fill_only_features_of(batch);
  const Index n = conformed.rows();
  const std::vector<Index> refused = untransformable_rows(chain, conformed, remarks);
  std::vector<Index> usable = iota(n);
  if (!refused.empty()) {
    std::erase_if(usable, [&](Index row) { return std::ranges::binary_search(refused, row); });
    conformed = conformed.select(usable);
  }
  Prediction found{.labels = std::vector<Label>(n, kNoLabel),
                   .confidence = std::vector<double>(n, std::nan("")),
                   .novel = std::vector<bool>(n),
                   .shares = {options_.with_shares ? n : 0, clusters_of(model_), std::nan("")},
                   .outlier_scores = std::vector<double>(model_.outliers ? n : 0, std::nan(""))};
  Table prepared = chain.apply(conformed);
  if (options_.restandardize) restandardize(prepared, model_.encoding, remarks);
  label_rows(prepared, usable, found);

  // The residuals of another platform, or of a part of the features, say nothing of a row.
  std::vector<bool> is_off_components(usable.size());
  if (!options_.restandardize && !options_.partial) {
    for (const ResidualRule& rule : model_.residuals) rule.flag(chain, conformed, is_off_components);
  }
  for (std::size_t i = 0; i < usable.size(); ++i)
    found.novel[usable[i]] = found.novel[usable[i]] || is_off_components[i];
  for (const Index row : refused) found.novel[row] = true;
  untransformable_ += std::ssize(refused);
  count_rows(found);
  keep_remarks(remarks);
  if (!options_.restandardize) refuse_other_scale(model_, tally_, totals_.novel_objects);
  return found;
}

/// The rows of `prepared` stand at these `positions` in the batch.
void Predictor::label_rows(const Table& prepared, std::span<const Index> positions, Prediction& found) {
  const Index n = std::ssize(positions);
  std::mutex totals;
  parallel_for("predicting", (n + kBlock - 1) / kBlock, [&](Index block) {
    std::vector<Index> rows = iota(block * kBlock, std::min(n, (block + 1) * kBlock));
    std::erase_if(rows, [&](Index row) { return is_blank(prepared, row); });
    if (rows.empty()) return;
    const Objects objects(prepared.select(rows), model_.encoding);
    check_finite(objects.table);
    ConsensusClassifier::Outcome outcome = vote(model_, objects);
    cap_confidence(model_, objects, outcome.confidence);
    const std::vector<bool> flags = model_.novelty.flag(objects);
    const std::vector<double> scores = model_.outliers ? model_.outliers->scores(objects.table) : std::vector<double>();
    std::vector<Index> inliers = iota(objects.size());
    if (model_.outliers) std::erase_if(inliers, [&](Index i) { return is_outlier(scores[i]); });
    const Tally tally = model_.outliers ? model_.baseline.count(objects.features.select(inliers))
                                        : model_.baseline.count(objects.features);

    // Counts add up to the same in any order, and the sample does not depend on it either.
    const std::scoped_lock lock(totals);
    tally_.add(tally);
    for (Index i = 0; i < objects.size(); ++i) {
      const Index at = positions[rows[i]];
      if (model_.outliers) found.outlier_scores[at] = scores[i];
      if (!found.shares.empty()) std::ranges::copy(outcome.shares.row(i), found.shares.row(at).begin());
      found.novel[at] = flags[i] || (model_.outliers && is_outlier(scores[i]));
    }
    for (const Index i : inliers) {
      const Index at = positions[rows[i]];
      found.labels[at] = outcome.labels[i];
      found.confidence[at] = outcome.confidence[i];
      if (options_.validate) cohort_.offer(totals_.objects + at, objects.features, i, outcome.labels[i], flags[i]);
    }
  });
}

void Predictor::count_rows(const Prediction& found) {
  totals_.objects += std::ssize(found.labels);
  outliers_ += std::ranges::count_if(found.outlier_scores, is_outlier);
  for (std::size_t i = 0; i < found.labels.size(); ++i) {
    totals_.novel_objects += found.novel[i] ? 1 : 0;
    if (found.labels[i] == kNoLabel) continue;
    totals_.novel_by_cluster[found.labels[i]] += found.novel[i] ? 1 : 0;
    Certainty& cluster = totals_.clusters[found.labels[i]];
    ++cluster.objects;
    cluster.mean += found.confidence[i];
    cluster.doubtful += found.confidence[i] < kDoubtful ? 1 : 0;
  }
}

/// Later batches would repeat a remark in other words, so only the first with each code is heard.
void Predictor::keep_remarks(const Remarks& of_batch) {
  const Remarks earlier = totals_.remarks;
  for (const Diagnostic& diagnostic : of_batch.diagnostics) {
    if (!earlier.has(diagnostic.code)) totals_.remarks.record(diagnostic);
  }
  lacks_a_column_ = lacks_a_column_ && of_batch.has("blank_column");
}

void Predictor::remark_on_counts(Remarks& remarks) const {
  const Index n = totals_.objects;
  const Index novel = totals_.novel_objects - outliers_ - untransformable_;
  Index blank = n - outliers_ - untransformable_;
  for (const Certainty& cluster : totals_.clusters) blank -= cluster.objects;
  if (outliers_ > 0)
    remarks.note("outliers_set_aside", message("Set aside {} of {} as outliers.", outliers_, count_of(n, "row")));
  const Message flagged =
      message("{} of {} resembled no cluster, and got the flag 'novel'", novel, count_of(n, "object"));
  if (are_many_novel(novel, n)) {
    remarks.warn("novel_rows", message("{}.", flagged));
  } else if (novel > 0) {
    remarks.note("few_novel_rows", message("{}; so few are to be expected.", flagged));
  }
  if (blank > 0) remarks.warn("blank_rows", message("{} with no usable value got no cluster.", count_of(blank, "row")));
}

void Predictor::finish(Prediction& prediction) const {
  prediction.objects = totals_.objects;
  prediction.novel_objects = totals_.novel_objects;
  prediction.novel_by_cluster = totals_.novel_by_cluster;
  prediction.clusters = totals_.clusters;
  for (Certainty& cluster : prediction.clusters) cluster.mean /= static_cast<double>(cluster.objects);
  Remarks& remarks = prediction.remarks;
  for (const Diagnostic& diagnostic : totals_.remarks.diagnostics) {
    if (diagnostic.code != "blank_column" || lacks_a_column_) remarks.record(diagnostic);
  }
  if (!options_.restandardize)
    warn_of_other_scale(totals_.novel_objects - outliers_ - untransformable_, totals_.objects, remarks);
  remark_on_counts(remarks);
  prediction.drift = drift_of(model_, tally_, prediction, options_.partial);
  warn_of_drift(prediction.drift, remarks);
  prediction.validation = cohort_.validate(model_);
  // Segments of one cloud cannot be reproduced, and that is no news each time that they label a table.
  const bool is_expected = model_.baseline.has_structure || options_.restandardize || options_.partial;
  if (prediction.validation && !prediction.validation->reproduced && is_expected) {
    remarks.warn("clusters_not_reproduced",
                 "No cluster of the model holds together in this table better than in one without clusters. The rows "
                 "got labels all the same, but the labels are no evidence that those clusters are here. With few rows, "
                 "the test can also miss real ones.");
  }
}

}  // namespace coterie
