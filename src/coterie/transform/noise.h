#pragma once

#include <span>
#include <vector>

#include "coterie/data/indicators.h"

namespace coterie {

/// The positions among `variables` of those that can tell nothing of clusters: they are categorical or have one mode,
/// and neither their ranks nor their distances from the median go with those of any other feature. The features have no
/// missing values. It finds none in a table of under 40 rows or over 1,000 features. O(N d²).
[[nodiscard]] std::vector<Index> noise_variables(const Tiles& features, std::span<const FeatureSpan> variables);

}  // namespace coterie
