#pragma once

// Removing a batch or a covariate from features by a linear model, as limma's removeBatchEffect does.

#include <span>
#include <string>
#include <vector>

#include "coterie/data/table.h"

namespace coterie {

/// A column whose effect is removed. A number is one term of the model. Categories are a term for each level but the
/// last, in sum-to-zero contrasts, so every batch is moved to the mean of the batches' means.
struct Covariate {
  Column column;  ///< Without cells: numeric, or categorical with the levels that occurred.
  double mean = 0;
  double deviation = 1;

  /// The annotation of that name or else the feature, as it is among the `rows`. A few whole numbers are categories.
  [[nodiscard]] static Covariate fit(const Table& table, const std::string& name, std::span<const Index> rows,
                                     Remarks& remarks);

  [[nodiscard]] Index terms() const;
};

/// Objects by terms. A missing value or an unknown level has terms of 0, so that nothing is removed for it.
[[nodiscard]] Matrix<double> design_matrix(const Table& table, std::span<const Covariate> covariates);

/// For each feature, the least-squares coefficients of the terms beside an intercept, from the rows in which it has a
/// value. Terms that repeat one another share their effect. O(rows terms) a feature, and terms³ more where the rows
/// with a value differ from the usual `rows`.
[[nodiscard]] std::vector<std::vector<double>> fit_effects(const Matrix<double>& design,
                                                           std::span<const Numbers> features,
                                                           std::span<const Index> rows);

[[nodiscard]] std::vector<double> without_effects(const Numbers& feature, const Matrix<double>& design,
                                                  std::span<const double> effects);

}  // namespace coterie
