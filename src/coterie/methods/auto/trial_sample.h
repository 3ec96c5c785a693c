#pragma once

#include <optional>
#include <vector>

#include "coterie/base/random.h"
#include "coterie/methods/auto/arrangement.h"
#include "coterie/methods/feature_summary.h"
#include "coterie/plan/plan.h"

namespace coterie {

/// What the trials of the preset `auto` see of some objects: an arrangement of them, with each object and feature once,
/// and without the features that are noise.
class TrialSample {
 public:
  TrialSample(const Plan& plan, const Objects& objects, Remarks& remarks);

  [[nodiscard]] const Objects& rows() const { return arranged_.objects; }
  [[nodiscard]] const ArrangedObjects& origins() const { return arranged_; }

  /// The same rows with their ties spread out, so that a value that many rows share is no border between clusters.
  [[nodiscard]] const Objects& jittered() const { return jittered_ ? *jittered_ : rows(); }

  [[nodiscard]] const FeatureSummary& feature(Index f) const { return summaries_->features[f]; }

  /// The variables that vary.
  [[nodiscard]] const std::vector<FeatureSpan>& variables() const { return variables_; }

  /// Every combination of categories is a perfect cluster. So where a table has enough measurements, these are the
  /// measurements alone, and the geometry of a partition is judged on them. Otherwise they are all the variables.
  [[nodiscard]] const std::vector<FeatureSpan>& judged_variables() const { return judged_; }

  /// The fraction of the variables that are not measurements.
  [[nodiscard]] double discrete_fraction() const;

  /// The share of the variance that lies in the rows' means.
  [[nodiscard]] double level_share() const { return level_share_; }

  [[nodiscard]] bool holds_intensities() const { return summaries_->holds_intensities; }

  /// Whether the user has left the scaling of the features to the trials.
  [[nodiscard]] bool may_rescale() const { return may_rescale_; }

  /// Whether the features are the components of a truncated SVD, which share one scale.
  [[nodiscard]] bool holds_components() const { return holds_components_; }

  /// The user's weight for a variable's squared differences; 1 without weights.
  [[nodiscard]] double weight(FeatureSpan variable) const;
  [[nodiscard]] bool has_weights() const { return !weights_.empty(); }

 private:
  /// Narrows the sample to an arrangement of itself.
  void adopt(ArrangedObjects narrower);

  void merge_replicates(int k, Remarks& remarks);
  void examine(const Random& random);
  void jitter(const Tiles& imputed, Random random);

  /// Those with one mode and no relation to any other, ascending.
  [[nodiscard]] std::vector<Index> noise_columns() const;

  double level_share_ = 0;
  bool may_rescale_;
  bool holds_components_;
  std::vector<double> weights_;  ///< For each of the objects' columns, or none.
  ArrangedObjects arranged_;
  std::optional<FeatureSummaries> summaries_;
  std::optional<Objects> jittered_;
  std::vector<FeatureSpan> variables_;
  std::vector<FeatureSpan> judged_;
};

}  // namespace coterie
