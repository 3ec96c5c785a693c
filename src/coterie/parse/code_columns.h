#pragma once

// Columns of numbers that measure nothing.

#include <span>
#include <string_view>

#include "coterie/parse/read_column.h"

namespace coterie {

/// Whether a column counts the rows, or has whole numbers under a heading such as "Sample Number".
[[nodiscard]] bool numbers_the_objects(const Column& column, bool is_first);

/// Leaves out IDs, known classes, postal and other codes, dates stored as numbers, and a survey's weights. With
/// `as_is` they stay, with a warning, as do those that only may be such. A table's last column always stays.
void leave_out_code_columns(std::span<ColumnReading> readings, bool as_is, Remarks& remarks);

/// Warns if IDs repeat so often that the table seems to have several rows for each object, as one of visits has.
void warn_of_repeated_ids(const Column& ids, Remarks& remarks);
void warn_of_repeated_ids(const TextColumn& ids, Remarks& remarks);

}  // namespace coterie
