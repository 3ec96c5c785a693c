#pragma once

#include <string>

#include "coterie/io/source.h"
#include "coterie/io/stream.h"

namespace coterie::io {

/// A source whose only field is the objects' IDs, and whose features are `sparse`.
[[nodiscard]] Source read_matrix_market(Text& text, const ReadOptions& options);

/// The matrix in a folder that 10x Genomics wrote. Any other path stays as it is.
[[nodiscard]] std::string table_file(const std::string& path);

/// The options, with the files of names that 10x Genomics puts beside a file called matrix.mtx, if there are any.
[[nodiscard]] ReadOptions with_10x_names(const std::string& path, ReadOptions options);

}  // namespace coterie::io
