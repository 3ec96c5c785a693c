#pragma once

#include <vector>

#include "coterie/data/indicators.h"
#include "coterie/ensemble/objects.h"

namespace coterie {

/// The centre and spread of one feature.
struct FeatureMoments {
  double mean = 0;
  double deviation = 0;
  double range = 0;
};

/// Of one or more values.
[[nodiscard]] FeatureMoments moments_of(const std::vector<float>& values);

/// What the values of one feature are like, in the units of `Objects::features`.
struct FeatureSummary {
  Index column = 0;        ///< The table's column that it comes from.
  bool has_units = false;  ///< Whether it is a measurement, and not a category, a flag, a rank or a small code.
  double unit = 1;         ///< One unit of the user's table.
  double zero = 0;         ///< The value 0 of the user's table.
  FeatureMoments plain;

  /// The logarithm that makes a skewed feature more symmetric, as Lens takes it. The rate is 0 for other features.
  float log_origin = 0;
  float log_rate = 0;
  FeatureMoments logged;  ///< After that logarithm, if there is one.

  /// The values after that logarithm, if there is one; and one such value before it.
  [[nodiscard]] std::vector<float> to_logged(std::vector<float> values) const;
  [[nodiscard]] float from_logged(float value) const;
};

/// The features of a table, judged by their values and not only by the types of their columns.
struct FeatureSummaries {
  std::vector<FeatureSummary> features;

  /// The variables that the features make. Dummies count as one.
  std::vector<FeatureSpan> variables;

  /// Whether the table holds intensities or counts: many skewed features in one unit, which share one logarithm.
  bool holds_intensities = false;

  /// `imputed` holds the objects' features without missing values.
  FeatureSummaries(const Objects& objects, const Tiles& imputed);
};

/// The values of one feature that are not missing, in order; a single 0 if all are.
[[nodiscard]] std::vector<float> observed_values(const Tiles& features, Index feature);

}  // namespace coterie
