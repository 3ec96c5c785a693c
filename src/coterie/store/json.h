#pragma once

#include <span>
#include <string>
#include <string_view>

#include "coterie/search/search.h"

namespace coterie {

/// A result as JSON, with clusters numbered from 1. `ids` may be empty.
[[nodiscard]] std::string to_json(const Result& result, std::span<const std::string> ids = {});

/// The same for the final clustering, with the search beside it.
[[nodiscard]] std::string to_json(const SearchResult& search, std::span<const std::string> ids = {});

/// The recipe in the JSON of any result, or JSON that is just a recipe.
[[nodiscard]] Recipe recipe_from_json(std::string_view json);

}  // namespace coterie
