#pragma once

#include "coterie/parse/interpret.h"
#include "coterie/plan/recipe.h"

namespace coterie {

/// How a frame or a matrix is read for this recipe.
[[nodiscard]] InterpretOptions interpret_options(const Recipe& recipe, bool has_headings);

}  // namespace coterie
