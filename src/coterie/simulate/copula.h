#pragma once

#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/base/random.h"
#include "coterie/simulate/margin.h"

namespace coterie {

// Every matrix here has a row for each feature and a column for each object, with NaN for a missing value.

/// Tables that are like the data in all but clusters: a Gaussian copula with a unimodal margin for each feature.
///
/// The normal scores behind each table have exactly the fitted correlations, not a sample of them, as in a
/// rotation test (Langsrud 2005). Resampling correlations that are a sample already would spread their
/// eigenvalues twice, and make the references easier to cluster than the data.
class Copula {
 public:
  /// Needs more objects than features, and a value in every feature.
  Copula(Matrix<float> features, const Random& random);

  /// The data, with their tails drawn in as those of the references are.
  [[nodiscard]] const Matrix<float>& observed() const { return observed_; }

  /// Another table of the same features, with its tails drawn in likewise.
  [[nodiscard]] Matrix<float> winsorised(Matrix<float> table) const;

  [[nodiscard]] const Margin& margin(Index feature) const { return margins_[feature]; }

  /// A table of the same size, with the same cells missing. O(N d²).
  [[nodiscard]] Matrix<float> draw(Random random) const;

 private:
  Matrix<float> observed_;
  std::vector<Margin> margins_;
  Matrix<float> root_;  ///< Times its transpose, the correlations.
};

/// The features' normal scores, centred and of unit length, with 0 for a missing value. Under a Gaussian copula their
/// principal components are Gaussian, whatever the margins; clusters that many features share survive in them.
[[nodiscard]] Matrix<float> normal_scores(Matrix<float> features);

/// Subtracts each object's mean over the features, of which none may be missing.
void centre_objects(Matrix<float>& features);

/// Roughly the leading principal components of centred features, each as long as its singular value.
[[nodiscard]] Matrix<float> leading_components(const Matrix<float>& features, Index count, Random random);

/// Tables from one Gaussian with the data's means and covariance: the reference of M3C (John et al. 2020).
class GaussianReference {
 public:
  /// The features must outlive this.
  explicit GaussianReference(const Matrix<float>& features);

  /// A table of the same size, with the same cells missing. O(N d min(N, d)).
  [[nodiscard]] Matrix<float> draw(Random random) const;

 private:
  const Matrix<float>& features_;
  std::vector<float> means_;
  Matrix<float> root_;  ///< Times its transpose, the covariance.
};

}  // namespace coterie
