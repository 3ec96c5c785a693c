#pragma once

// From the fields of a recipe for preprocessing to a chain. An entry of `view_steps` is a view's name, and after it any
// steps of its own: "rna:normalize=total:log:adjust=sex+batch".

#include <string>
#include <vector>

#include "coterie/plan/recipe.h"
#include "coterie/transform/chain.h"

namespace coterie {

/// The values of `normalize` that divide by size factors, in the order of SizeFactors::Kind.
[[nodiscard]] std::vector<std::string> size_factor_names();

/// The recipe's views, each once.
[[nodiscard]] std::vector<std::string> view_names(const Recipe& recipe);

/// Adds the views that the recipe does not list yet.
void add_views(Recipe& recipe, const std::vector<std::string>& names);

/// Writes into a request the steps that the table calls for, such as the components of a sparse one.
void complete_transforms(Recipe& request, const Table& table, Remarks& remarks);

/// The steps that a recipe names, not yet fitted.
[[nodiscard]] Chain chain_of(const Recipe& recipe);

/// The columns that the recipe adjusts for, in any view.
[[nodiscard]] std::vector<std::string> covariate_names(const Recipe& recipe);

}  // namespace coterie
