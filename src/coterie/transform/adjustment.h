#pragma once

#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "coterie/base/citation.h"
#include "coterie/data/table.h"
#include "coterie/transform/batch_mixture.h"

namespace coterie {

/// A column whose effect is removed. A number is one term of the model. Categories are a term for each level but the
/// last, in sum-to-zero contrasts, so every batch is moved to the mean of the batches' means.
struct Covariate {
  Column column;  ///< Without cells: numeric, or categorical with the levels that occurred.
  double mean = 0;
  double deviation = 1;

  /// The last so many levels have only one or two rows each. They have plain indicators for terms and no part in the
  /// mean of means, so that the other levels' effects say nothing of those rows.
  Index rare_levels = 0;

  /// From its column as it is among the `rows`. A few whole numbers are categories, and so with `finds_batches` are
  /// any that number batches.
  void fit(const Table& features, std::span<const Index> rows, bool finds_batches, Remarks& remarks);

  [[nodiscard]] Index terms() const;
  [[nodiscard]] Index last_common_level() const;
  auto fields() { return std::tie(column, mean, deviation, rare_levels); }
};

/// Removes batches and other covariates from the numeric features by a linear model, as limma's removeBatchEffect does.
/// Nothing is removed for a missing value or an unknown level.
struct Adjustment {
  std::vector<Covariate> covariates;  ///< Before the fit they have only their names.

  /// For each numeric feature, the least-squares coefficients of the terms beside an intercept, from the rows in which
  /// it has a value. Terms that repeat one another share their effect.
  std::vector<std::vector<double>> effects;

  bool finds_batches = false;

  /// For components of unit length. If all the covariates are categories, a mixture for each takes the place of the
  /// effects.
  bool is_by_type = false;
  std::vector<BatchMixture> mixtures;

  void fit(const Table& features, Remarks& remarks);
  void apply(Table& features) const;
  [[nodiscard]] bool accepts(const Table& features) const;
  [[nodiscard]] std::string describe(Bibliography& bibliography) const;
  [[nodiscard]] std::vector<Index> narrow(const std::vector<Index>& outputs);
  auto fields() { return std::tie(covariates, effects, is_by_type, mixtures); }

  /// Forgets the levels of one or two rows, whose effects would give those rows away. They become unknown levels.
  void forget_rare_levels();
};

/// The annotation of that name, or else the feature. Throws InputError if there is neither.
[[nodiscard]] const Column& covariate_column(const Table& table, const std::string& name);

}  // namespace coterie
