#pragma once

#include <vector>

#include "coterie/base/random.h"
#include "coterie/ensemble/objects.h"

namespace coterie {

/// Whether the values lie along a line, as a copula needs. Two categories do; three have no order.
[[nodiscard]] bool is_ordered(const Column& column);

/// A table as the test for structure sees it.
struct TestFeatures {
  Matrix<float> values;  ///< A row for each feature; NaN for a missing value.

  // Two sets of deviations to scale the features to, each of unit length or all 0. Groups that differ in a few
  // features show best in the table's own units, if the features share them; otherwise with all features alike.
  std::vector<float> alike;
  std::vector<float> own_units;

  bool condensed = false;  ///< Whether principal components stand for a table too wide for a copula.
};

/// The ordered variables that vary in these rows. An interval gives its midpoint and its width, which unlike its
/// bounds are free of each other; a histogram gives its median and the distance between its outer quantiles.
[[nodiscard]] TestFeatures test_features(const Objects& objects, const std::vector<Index>& rows, const Random& random);

}  // namespace coterie
