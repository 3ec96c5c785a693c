#pragma once

#include <vector>

#include "coterie/base/tiles.h"

namespace coterie {

/// Adjacent features that stand for one variable.
struct FeatureSpan {
  Index first = 0;
  Index last = 0;  ///< One past its last feature.

  /// If so, each feature takes just two values, and no object has the higher value in more than one of them: they are
  /// a flag, or the dummies of one categorical variable. Otherwise the span is a single numeric feature.
  bool is_categorical = false;
};

/// The variables that the values of the features show, whatever types their columns had.
struct Indicators {
  std::vector<FeatureSpan> variables;
  std::vector<float> low;  ///< The least and the greatest value of each feature.
  std::vector<float> high;

  /// The data have no missing values.
  explicit Indicators(const Tiles& data);
};

}  // namespace coterie
