#pragma once

#include <string_view>

#include "coterie/plan/recipe.h"

namespace coterie {

// Questions that decide which fields of a recipe take effect. Each copes with a recipe in which any field is empty.

/// Whether the recipe's preset lists this field among its own options.
[[nodiscard]] bool preset_takes(const Recipe& recipe, std::string_view field);

/// Whether k is chosen from a range, by an index on distances.
[[nodiscard]] bool chooses_by_index(const Recipe& recipe);

/// Whether anything in the recipe may take distances on the table.
[[nodiscard]] bool uses_distance(const Recipe& recipe);

}  // namespace coterie
