#pragma once

#include "coterie/io/source.h"

namespace coterie::io {

/// The table in a sheet, without titles, empty rows and columns, footnotes and totals; transposed if the options say
/// so.
[[nodiscard]] Source cut_table(Sheet sheet, const ReadOptions& options, BlankRows blank_rows);

}  // namespace coterie::io
