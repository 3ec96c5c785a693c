#pragma once

#include "coterie/parse/text_column.h"

namespace coterie::io {

/// A column of numbers or intervals with decimal commas, as coterie writes them: "1.234,50 kg" becomes "1234.50 kg".
/// Any other cell, and a column of words, stays as it is.
[[nodiscard]] TextColumn with_decimal_points(const TextColumn& cells);

}  // namespace coterie::io
