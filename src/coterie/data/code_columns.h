#pragma once

// Columns of numbers that name the objects and measure nothing.

#include <span>

#include "coterie/data/table.h"

namespace coterie {

/// Whether a numeric column holds whole numbers that all differ, in enough rows that this is unlikely to be chance.
[[nodiscard]] bool looks_like_codes(const Column& column);

/// Warns of a first column that looks like codes, and of any column of whole numbers that is called an ID.
void warn_of_code_columns(std::span<const Column> columns, Remarks& remarks);

}  // namespace coterie
