#pragma once

#include "coterie/cluster/neighbours.h"

namespace coterie {

/// As `nearest_points`, for objects with missing values: a distance is taken over the features that the object has.
/// It is thus the least that any values in the missing cells could give. The points have no missing value.
[[nodiscard]] Neighbours nearest_by_observed_features(const Tiles& data, const Tiles& points, Index count);

}  // namespace coterie
