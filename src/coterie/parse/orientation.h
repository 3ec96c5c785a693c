#pragma once

// Whether a table has its objects in the columns, as expression data have their samples.

#include <span>
#include <string>
#include <string_view>

#include "coterie/data/table.h"

namespace coterie {

/// Whether a table's own names say that its rows are genes, probes or taxa: the heading above the rows' names, those
/// names, or columns that are named like samples. A table of statistics about genes is not such a one.
[[nodiscard]] bool names_say_rows_are_variables(std::string_view corner, std::span<const std::string> rows,
                                                std::span<const std::string> columns);

/// Warns if the rows of a numeric table look more like variables than its columns do: by their names, or because the
/// rows differ in level while the columns are alike.
void warn_if_transposed(const Table& table, std::string_view corner, std::span<const std::string> rows,
                        Remarks& remarks);

}  // namespace coterie
