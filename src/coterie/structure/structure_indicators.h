#pragma once

#include <vector>

#include "coterie/structure/structure_features.h"

namespace coterie {

// The nominal part of `TestFeatures`, for some rows of the objects.

/// Whether a column of numbers or ranks takes exactly two values.
[[nodiscard]] bool has_two_values(const Column& column, const std::vector<Index>& rows);

/// The indicators of each variable that varies among these columns of categories, sets or two values. A missing
/// value is filled from another row at random, so that cells that are missing together do not look like dependence.
[[nodiscard]] std::vector<Matrix<float>> nominal_indicators(const Objects& objects, const std::vector<Index>& columns,
                                                            const std::vector<Index>& rows, Random& random);

[[nodiscard]] ItemSets item_sets(const Objects& objects, Index column, const std::vector<Index>& rows);

}  // namespace coterie
