#pragma once

#include <string>

#include "coterie/data/table.h"
#include "coterie/search/search.h"

namespace coterie::cli {

/// A few lines for people: what was found, how sure it is, and how it scored.
[[nodiscard]] std::string summary_of(const Result& result, const Table& table);
[[nodiscard]] std::string summary_of(const SearchResult& search);
[[nodiscard]] std::string summary_of(const std::vector<Score>& scores, const Table& table);

/// Writes a summary with the notes and warnings to standard error; if `quiet`, only the warnings.
void tell(const std::string& summary, const Remarks& remarks, bool quiet);

}  // namespace coterie::cli
