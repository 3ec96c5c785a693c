#pragma once

#include "coterie/io/read_table.h"

namespace coterie::io {

/// "left out: a, b (dates); c (free text)", or nothing if no column was left out.
[[nodiscard]] Message describe_left_out(const Reading& reading);

/// Notes how the columns were read and which were left out, in a few lines however many there are.
void summarise(Reading& reading);

/// Whether the rows look more like variables than the columns do: by their names, or because the rows differ in
/// level while the columns are alike.
[[nodiscard]] bool looks_transposed(const Reading& reading);

/// Whether a numeric column may hold dates: large numbers under a heading such as "date", or under any heading
/// nothing but a spreadsheet's numbers for the days from 2000 to 2029.
[[nodiscard]] bool looks_like_dates(const Column& column);

/// Whether the features make a symmetric square, or one triangle of it, with 0 on the diagonal and nothing below 0.
[[nodiscard]] bool looks_like_dissimilarities(const Table& table);

}  // namespace coterie::io
