#pragma once

// The option `feature_weights`, which takes a number for each feature or NAME=NUMBER for some of them.

#include <string>
#include <string_view>

#include "coterie/data/table.h"
#include "coterie/plan/recipe.h"

namespace coterie {

/// To and from the text that the command line uses.
void parse_feature_weights(std::string_view list, Recipe& recipe);
[[nodiscard]] std::string show_feature_weights(const Recipe& recipe);

/// Turns weights by name into one for each column of the table. Throws InputError for an unknown name.
void put_weights_in_order(Recipe& recipe, const Table& table);

}  // namespace coterie
