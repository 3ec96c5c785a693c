#pragma once

#include <vector>

#include "coterie/base/partition.h"
#include "coterie/ensemble/view.h"

namespace coterie {

/// Tells whether a new object resembles any cluster. Confidence cannot: members give even a far outlier to one
/// cluster, unanimously. An object is novel if it is much further from its nearest landmark than the training
/// objects of that landmark's cluster are from theirs. Only the features that it has count, so a missing value never
/// makes it novel.
struct Novelty {
  View view;                  ///< Imputed the missing values of the landmarks, if the training table had any.
  Matrix<float> landmarks;    ///< Some training objects from every cluster.
  std::vector<float> limits;  ///< For each landmark, the greatest distance that is not novel.

  /// Works on a sample, so its cost does not grow with the objects.
  [[nodiscard]] static Novelty fit(const Objects& objects, const Partition& partition, Random random);

  [[nodiscard]] std::vector<bool> flag(const Objects& objects) const;
};

}  // namespace coterie
