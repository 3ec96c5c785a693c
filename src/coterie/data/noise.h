#pragma once

#include <vector>

#include "coterie/data/features.h"

namespace coterie {

/// The variables that can say nothing about clusters: each is a category or has a single mode, and depends on no
/// other variable, neither in its rank nor in its rank's distance from the middle. Both tests are strict enough
/// that pure noise is found out in all but a few tables in a hundred. `features` have no missing values. O(N d²).
[[nodiscard]] std::vector<Index> noise_variables(const Tiles& features, const Encoding& encoding);

}  // namespace coterie
