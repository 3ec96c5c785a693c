#pragma once

#include <string>

#include "coterie/data/table.h"
#include "coterie/search/search.h"

namespace coterie {

/// What was done, as a paragraph for a paper, with citations. `search` is null unless there was one.
[[nodiscard]] std::string describe_methods(const Result& result, const Table& table, const SearchResult* search);

}  // namespace coterie
