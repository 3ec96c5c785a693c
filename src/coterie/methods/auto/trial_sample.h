#pragma once

#include <optional>
#include <vector>

#include "coterie/base/random.h"
#include "coterie/methods/feature_summary.h"
#include "coterie/plan/plan.h"

namespace coterie {

/// The rows on which the preset `auto` runs its trials, and the variables that it uses.
class TrialSample {
 public:
  /// The rows must outlive it.
  TrialSample(const Plan& plan, const Objects& rows);

  [[nodiscard]] const Objects& rows() const { return rows_; }

  /// The same rows with their ties spread out, so that a value that many rows share is no border between clusters.
  [[nodiscard]] const Objects& jittered() const { return jittered_ ? *jittered_ : rows_; }

  [[nodiscard]] const FeatureSummary& feature(Index f) const { return summaries_.features[f]; }

  /// The variables that vary, have a weight and are not noise.
  [[nodiscard]] const std::vector<FeatureSpan>& variables() const { return variables_; }

  /// Every combination of categories is a perfect cluster. So where a table has enough measurements, these are the
  /// measurements alone, and the geometry of a partition is judged on them. Otherwise they are all the variables.
  [[nodiscard]] const std::vector<FeatureSpan>& judged_variables() const { return judged_; }

  /// The columns with one mode and no relation to any other.
  [[nodiscard]] const std::vector<Index>& noise_columns() const { return noise_columns_; }

  /// The fraction of the variables that are not measurements.
  [[nodiscard]] double discrete_fraction() const;

  [[nodiscard]] bool holds_intensities() const { return summaries_.holds_intensities; }

  /// Whether the user has left the scaling of the features to the trials.
  [[nodiscard]] bool may_rescale() const { return may_rescale_; }

  /// Whether the features are the components of a truncated SVD, which share one scale.
  [[nodiscard]] bool holds_components() const { return holds_components_; }

  /// The user's weight for a variable's squared differences; 1 without weights.
  [[nodiscard]] double weight(FeatureSpan variable) const;
  [[nodiscard]] bool has_weights() const { return !weights_.empty(); }

 private:
  TrialSample(const Plan& plan, const Objects& rows, const Tiles& imputed);

  void jitter(const Tiles& imputed, Random random);
  void drop_noise();

  const Objects& rows_;
  bool may_rescale_;
  bool holds_components_;
  std::vector<double> weights_;
  FeatureSummaries summaries_;
  std::optional<Objects> jittered_;
  std::vector<FeatureSpan> variables_;
  std::vector<FeatureSpan> judged_;
  std::vector<Index> noise_columns_;
};

}  // namespace coterie
