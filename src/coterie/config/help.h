#pragma once

#include <string>

#include "coterie/config/recipe_fields.h"

namespace coterie {

/// A field's help, with its defaults as the presets resolve them: "(default 3; 10 under pelka and monti)". With
/// `for_combine` it has those for members that were made elsewhere.
[[nodiscard]] std::string help_of(const RecipeField& field, bool for_combine = false);

}  // namespace coterie
