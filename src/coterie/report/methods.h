#pragma once

#include <string>
#include <vector>

#include "coterie/data/table.h"
#include "coterie/search/search.h"

namespace coterie {

struct MethodsSection {
  std::string paragraph;
  std::vector<std::string> references;  ///< Of the works that it cites, in alphabetical order.
};

/// What was done, as a paragraph for a paper, with citations. `search` is null unless there was one.
[[nodiscard]] MethodsSection describe_methods(const Result& result, const Table& table, const SearchResult* search);

}  // namespace coterie
