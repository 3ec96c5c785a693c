#pragma once

// How a prediction allows for the values that a new object lacks.

#include <vector>

#include "coterie/model/model.h"

namespace coterie {

/// Multiple imputation, for a model whose training table was complete, so that its members have no donors. Each
/// imputation takes an object's missing values from another of the landmarks nearest to it in its other features.
/// Members that are given different imputations disagree where the missing values matter.
class Imputations {
 public:
  Imputations(const Model& model, const Objects& objects);

  /// At least 1.
  [[nodiscard]] Index count() const { return std::max<Index>(1, donors_.columns()); }

  /// The objects under one imputation, or as they are if none is called for. A call overwrites the one before.
  [[nodiscard]] const Objects& completed(Index imputation);

 private:
  const Objects& objects_;
  const Matrix<float>& landmarks_;
  Matrix<Label> donors_;  ///< Incomplete objects by imputations: the landmark.
  std::optional<Objects> completed_;
};

/// For each column, its share in telling the clusters apart: its `separation` over the sum of all. From a sample.
[[nodiscard]] std::vector<double> separation_shares(const Table& table, const Partition& partition, Random random);

/// Caps each object's confidence at 1 - (1 - 1/k) m, where m is the share of the separation that its missing columns
/// hold. Members cannot disagree about what none of them sees, so their votes alone would overstate the evidence.
void cap_confidence(const Model& model, const Objects& objects, std::vector<double>& confidence);

/// Warns of the model's columns in which no row of `table` has a value.
void warn_of_blank_columns(const Table& table, Remarks& remarks);

}  // namespace coterie
