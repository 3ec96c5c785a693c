#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "coterie/base/run_options.h"
#include "coterie/data/table.h"
#include "coterie/plan/recipe.h"
#include "coterie/validate/certainty.h"
#include "coterie/validate/compare.h"

namespace coterie {

/// All that is needed to label new objects: the preprocessing, the fitted members and their consensus.
/// `Result::model` holds one.
struct Model;

struct Survival;

/// How `predict` treats a new table.
struct PredictOptions {
  bool with_shares = false;  ///< Fill `Prediction::shares`, which takes 8 bytes for each object and cluster.

  /// Go on if some of the model's features are absent. They count as missing values.
  bool partial = false;

  /// Give each numeric feature the mean and the standard deviation that it had in the training table, as a cohort from
  /// another platform needs. A row's answer then depends on the other rows.
  bool restandardize = false;

  bool validate = false;  ///< Fill `Prediction::validation`. It takes about a tenth of a second, however many rows.
};

/// One way in which a table differs from the training table: a share of its rows that has changed.
struct DriftCause {
  std::string kind;          ///< "distribution" or "missing" for a column, "cluster_share" or "novel".
  std::string column;        ///< Empty unless it is about one.
  Label cluster = kNoLabel;  ///< Likewise.
  double size = 0;           ///< Cohen's h between the two shares: 0.2 is small, 0.5 medium and 0.8 large.
  double training_share = 0;
  double share = 0;
  Message description;
};

/// Whether a table differs from the training table by much, and by more than chance.
struct Drift {
  std::optional<bool> found;       ///< Empty for a model of release 0.1 or 0.2, which has nothing to compare with.
  std::vector<DriftCause> causes;  ///< The largest first, and at most 20.
};

/// Whether a model's clusters are really there in another cohort.
struct Validation {
  struct Cluster {
    double in_group_proportion = 0;  ///< NaN if the cohort has under five of its rows, or hardly any others.
    double p_value = 1;              ///< Against one cloud of the cohort's shape, adjusted for the number of clusters.
    bool reproduced = false;
  };

  bool reproduced = false;  ///< Whether any cluster is.
  std::vector<Cluster> clusters;

  /// The features that were highest in each training cluster, and their means in training deviations: markers by
  /// clusters.
  std::vector<std::string> markers;
  Matrix<double> training_means;
  Matrix<double> cohort_means;
};

/// The clusters of new objects.
struct Prediction {
  std::vector<Label> labels;  ///< Numbered as in the fit. kNoLabel if the row is blank, untransformable or an outlier.
  std::vector<double> confidence;  ///< From 0 to 1, as in a Result; NaN without a label.
  std::vector<bool> novel;         ///< True where the object resembles no cluster, so that its label means little.
  Matrix<double> shares;           ///< Objects by clusters: the shares of the members' votes. The label has the most.
  Remarks remarks;                 ///< The notes and warnings of the prediction.
  std::vector<Score> scores;       ///< Against the table's truth, if it has one.

  std::shared_ptr<const Survival> survival;  ///< As in a Result.

  /// For each row if the model was fitted with `outliers`, and otherwise empty. NaN for a row that cannot be measured.
  std::vector<double> outlier_scores;

  Index objects = 0;
  Index novel_objects = 0;
  std::vector<Certainty> clusters;  ///< The number and the confidence of each cluster's objects.
  std::vector<Index> novel_by_cluster;
  Drift drift;
  std::optional<Validation> validation;  ///< If it was asked for, and at least 30 objects got a label.
};

/// Labels new objects. Columns are matched by name: an absent one is refused, others are ignored, and an unseen
/// category counts as missing, as do the training table's `missing_codes`. Each row's answer depends on that row alone,
/// unless the table is restandardized.
/// A row that the model's preprocessing cannot transform is flagged as novel, and gets no label. A table that is
/// plainly on another scale is refused.
[[nodiscard]] Prediction predict(const Model& model, const Table& table, const PredictOptions& predict_options = {},
                                 const RunOptions& options = {});

/// The columns that the model uses, without cells.
[[nodiscard]] const std::vector<Column>& columns_of(const Model& model);

/// The cells that meant a missing value in the training table, besides the usual ones.
[[nodiscard]] std::vector<std::string> missing_codes_of(const Model& model);

/// The complete recipe by which the model was fitted.
[[nodiscard]] const Recipe& recipe_of(const Model& model);

/// The number of clusters that the model can give.
[[nodiscard]] int clusters_of(const Model& model);

}  // namespace coterie
