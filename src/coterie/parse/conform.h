#pragma once

#include <string>
#include <vector>

#include "coterie/data/table.h"

namespace coterie {

/// One column in the type, the levels and the notation of `like`.
[[nodiscard]] Column conform_column(Column column, const Column& like, Remarks& remarks);

/// The columns of `table` that have the names of those in `like`, in that order and with those types and levels.
///
/// Cells that equal one of the `missing_codes` are missing. An interval may come as a pair of bounds. Categories are
/// matched as `with_levels_of` does it, so an unseen one is missing and earns a warning. An absent column is refused.
/// Sparse features stay sparse, and stand for the columns of `like` before the first that is dense in the table.
[[nodiscard]] Table conform(const Table& table, const std::vector<Column>& like,
                            const std::vector<std::string>& missing_codes, Remarks& remarks);

}  // namespace coterie
