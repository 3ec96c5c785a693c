#pragma once

#include <functional>

#include "coterie/methods/method.h"

namespace coterie {

/// Lets the preset's heuristics give way to the recipe's `resampling`, and refuses the user's own that clash with it.
void make_room_for_resampling(Recipe& recipe, Recipe& preset, Remarks& remarks);

/// Grows the member of this number. `rows`, unless empty, are those that it must be fitted to.
using GrowMember = std::function<Labeling(Index number, std::vector<Index> rows)>;

/// A job for each member; but under adaptive resampling, where each needs those before it, one job for them all.
[[nodiscard]] Growth resampled_growth(const Recipe& recipe, Index objects, const GrowMember& grow_member);

}  // namespace coterie
