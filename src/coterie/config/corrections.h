#pragma once

// The fields `normalize`, `adjust` and `view_steps` of a recipe. An entry of `view_steps` is a view's name, and after
// it any preprocessing of its own: "rna:normalize=total:log:adjust=sex+batch".

#include <string>
#include <vector>

#include "coterie/plan/recipe.h"
#include "coterie/transform/correction.h"

namespace coterie {

/// The values of `normalize` that divide by size factors, in the order of SizeFactors::Kind.
[[nodiscard]] std::vector<std::string> size_factor_names();

/// The recipe's views, each once.
[[nodiscard]] std::vector<std::string> view_names(const Recipe& recipe);

/// Adds the views that the recipe does not list yet.
void add_views(Recipe& recipe, const std::vector<std::string>& names);

/// One for each view, or one for the whole table. There is none if the recipe has no views and corrects nothing.
[[nodiscard]] std::vector<CorrectionOptions> correction_options(const Recipe& recipe);

/// The columns that the recipe adjusts for, in any view.
[[nodiscard]] std::vector<std::string> covariate_names(const Recipe& recipe);

}  // namespace coterie
