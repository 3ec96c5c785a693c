#pragma once

#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/base/random.h"

namespace coterie {

/// One cloud that is a linear mixture of independent components with one mode each, such as a tilted box. Its straight
/// edges need not follow the axes, as those of a Gaussian copula do.
///
/// Every matrix has a row for each feature or component and a column for each object, with NaN for a missing value.
class ShearedCloud {
 public:
  /// Finds the components by FastICA on the kurtosis (Hyvärinen and Oja 1997). Needs more objects than features.
  explicit ShearedCloud(const Matrix<float>& features);

  /// Those of the data, each of unit length.
  [[nodiscard]] const Matrix<float>& components() const { return components_; }

  /// A table with the data's means and covariance, and the same cells missing. O(N d²).
  [[nodiscard]] Matrix<float> draw(Random random) const;

 private:
  Matrix<float> means_;  ///< The feature's mean in every cell, or NaN.
  Matrix<float> components_;
  Matrix<float> mixing_;                       ///< Times the components, the centred features.
  std::vector<std::vector<double>> unimodal_;  ///< For each component, the order statistics of its unimodal fit.
};

}  // namespace coterie
