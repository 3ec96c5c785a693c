#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "coterie/io/source.h"

namespace coterie::io {

/// The fields that name the objects and measure nothing, the best first. Only the `eligible` are looked at. A
/// first column with an ordinary heading is one if it counts the rows or is unique text, but only if `may_guess`.
[[nodiscard]] std::vector<Index> find_identifiers(const Source& source, const std::vector<bool>& eligible,
                                                  bool may_guess);

/// The IDs "1", "2", ... of objects that have none of their own.
[[nodiscard]] TextColumn row_numbers(Index rows);

/// The first few IDs, in quotes, for a message about a join.
[[nodiscard]] std::string examples_of(const TextColumn& ids);

/// Whether the cells are first, first + 1, ...
[[nodiscard]] bool counts_from(const TextColumn& cells, Index first);

/// Whether they count from 0 or from 1.
[[nodiscard]] bool counts_rows(const TextColumn& cells);

/// The row of each ID, for a join; one that repeats is refused. It looks into `ids`.
[[nodiscard]] std::unordered_map<std::string_view, Index> rows_by_id(const TextColumn& ids);

}  // namespace coterie::io
