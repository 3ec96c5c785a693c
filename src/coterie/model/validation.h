#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "coterie/model/model.h"
#include "coterie/model/predict.h"

namespace coterie {

/// A uniform sample of the rows that a model labelled. It does not depend on the order or the batches that they come
/// in.
class CohortSample {
 public:
  /// `number` tells the row from all others.
  void offer(Index number, const Tiles& features, Index row, Label label, bool is_novel);

  /// Tests whether each of the model's clusters is there, by the in-group proportion of Kapp and Tibshirani (2007): the
  /// share of its rows' nearest neighbours that are in it too. The null is one normal cloud with the cohort's own
  /// principal components, so correlated features alone validate nothing. Empty if there are too few rows or clusters,
  /// or the model is of format 1 or 2.
  [[nodiscard]] std::optional<Validation> validate(const Model& model) const;

 private:
  struct Row {
    std::vector<float> features;  ///< A missing value is the training mean, which is 0.
    Label label;
    bool is_novel;
  };

  std::map<std::uint64_t, Row> rows_;  ///< Those whose numbers have the least hashes.
};

}  // namespace coterie
