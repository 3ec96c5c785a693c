#pragma once

#include <span>

#include "coterie/model/model.h"
#include "coterie/model/predict.h"
#include "coterie/model/validation.h"

namespace coterie {

/// Labels a table that comes a batch of rows at a time, in memory that does not grow with the batches. `predict` is
/// the case of one batch. The model must outlive this.
class Predictor {
 public:
  Predictor(const Model& model, const PredictOptions& options);

  /// Gives only the fields that have an entry for each row.
  [[nodiscard]] Prediction label(const Table& batch);

  /// Fills in the other fields, for all the rows so far.
  void finish(Prediction& prediction) const;

 private:
  void label_rows(const Table& prepared, std::span<const Index> positions, Prediction& found);
  void count_rows(const Prediction& found);
  void keep_remarks(const Remarks& of_batch);
  void remark_on_counts(Remarks& remarks) const;

  const Model& model_;
  PredictOptions options_;
  Prediction totals_;  ///< The means of the confidence are still sums.
  Tally tally_;
  CohortSample cohort_;
  Index outliers_ = 0;
  Index untransformable_ = 0;
  bool lacks_a_column_ = true;  ///< Whether every batch had a blank column.
};

}  // namespace coterie
