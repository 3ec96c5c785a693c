#pragma once

#include "coterie/distance/distances.h"
#include "coterie/plan/recipe.h"

namespace coterie {

/// The work of `distances` short of the matrix, so that a caller can take a row at a time. It completes the recipe.
[[nodiscard]] Distances prepare_distances(const Table& table, Recipe& recipe, Remarks& remarks);

}  // namespace coterie
