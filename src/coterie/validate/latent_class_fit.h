#pragma once

#include "coterie/base/partition.h"
#include "coterie/data/indicators.h"

namespace coterie {

/// How well a partition explains the objects as latent classes, within which the variables are independent:
/// multinomial if they are categorical, and otherwise Gaussian.
class LatentClassFit {
 public:
  explicit LatentClassFit(const Tiles& features);

  /// The gain in the classification log likelihood over a single cluster, less the penalty of the BIC, for each object.
  [[nodiscard]] double gain(const Partition& partition) const;

 private:
  Indicators indicators_;
  Matrix<float> squared_;  ///< The features, and after them their squares.
  Matrix<float> mean_;     ///< One row.
};

}  // namespace coterie
