#pragma once

#include "coterie/io/source.h"

namespace coterie::io {

// In a table whose objects are columns, a word of --columns or --ignore means variables if it names any, and otherwise
// objects. The objects are chosen here, and the variables later, as in any table.

/// For a format that fixes the layout: the first column names the variables, and the objects start at `first_object`.
[[nodiscard]] Source transpose_table(Source source, Index first_object, const ReadOptions& options);

/// For any table. The first column names the variables unless it holds measurements, and columns beside it that
/// describe the variables are left out.
[[nodiscard]] Source transpose_table(Source source, const ReadOptions& options);

/// Whether a table that was not transposed should be: a model's columns are its rows, or its own names say that the
/// rows are variables and no option treats them as objects.
[[nodiscard]] bool has_objects_in_columns(const Source& source, const ReadOptions& options);

/// The options without the words that chose the objects of a transposed source.
[[nodiscard]] ReadOptions without_object_words(ReadOptions options, const Source& source);

}  // namespace coterie::io
