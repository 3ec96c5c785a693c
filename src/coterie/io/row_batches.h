#pragma once

#include <functional>
#include <string>
#include <vector>

#include "coterie/io/read_options.h"
#include "coterie/parse/text_column.h"

namespace coterie::io {

/// Some rows of a table, as `read_table` would give them. Its `source_rows` are their places in the whole.
struct RowBatch {
  Table table;
  std::vector<TextColumn> cells;  ///< The input's own columns, if they were asked for.
};

/// Reads new rows for a model, whose columns are `options.like`, about `bytes` of text at a time. So memory does not
/// grow with the file. Any table but delimited text with its objects in the rows comes as one batch.
void read_batches(const std::string& path, const ReadOptions& options, Index bytes, bool with_cells,
                  const std::function<void(RowBatch&)>& use);

}  // namespace coterie::io
