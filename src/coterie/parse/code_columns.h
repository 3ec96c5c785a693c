#pragma once

// Columns that name the objects or their classes, and measure nothing.

#include <span>

#include "coterie/data/table.h"

namespace coterie {

/// Whether a numeric column holds whole numbers that all differ, in enough rows that this is unlikely to be chance.
[[nodiscard]] bool looks_like_codes(const Column& column);

/// Whether it is "class" or "label". The readers of files do not cluster such known classes unless the user says so.
[[nodiscard]] bool is_class_heading(std::string_view heading);

/// Warns of a first column that looks like codes, of any column of whole numbers that is called an ID, and of a column
/// that is called like known classes.
void warn_of_code_columns(std::span<const Column> columns, Remarks& remarks);

}  // namespace coterie
