#pragma once

#include "coterie/io/source.h"

namespace coterie::io {

/// The source whose objects are the `objects` fields, named by their headings, and whose fields are their rows.
/// `names` has a name for each of those, or is empty.
[[nodiscard]] Source transpose(std::span<const Field> objects, const TextColumn& names);

/// Transposes a table whose first column names the variables. Columns that describe the variables are left out, and
/// so are any that `ignore` names.
[[nodiscard]] Source transpose_table(Source source, const std::string& ignore, Remarks& remarks);

}  // namespace coterie::io
