#pragma once

// Labelling a cohort that was measured otherwise than the training table.

#include <vector>

#include "coterie/model/model.h"
#include "coterie/model/predict.h"

namespace coterie {

/// The table with the model's covariates among its columns and, if `partial`, an empty column for each absent one.
[[nodiscard]] Table with_model_columns(const Model& model, Table table, bool partial, Remarks& remarks);

/// Features that have negative values in a conformed table are logarithms already, as on a two-colour array. These are
/// the steps without the normalization and the logarithm of any view that has such features.
[[nodiscard]] Chain without_logarithms(Chain chain, const Table& conformed, Remarks& remarks);

/// Gives each numeric feature of a preprocessed table the mean and the standard deviation that it had in training.
void restandardize(Table& prepared, const Encoding& encoding, Remarks& remarks);

/// Warns if so many of the rows are novel that the whole cohort seems to be on another scale.
void warn_of_other_scale(Index novel, Index rows, Remarks& remarks);

/// For each of the model's views, whether each row of a preprocessed table has a value in it.
[[nodiscard]] std::vector<std::vector<bool>> presence_in_views(const Model& model, const Table& prepared);

}  // namespace coterie
