#pragma once

#include "coterie/data/table.h"

namespace coterie {

// The fields of a Column are public, so every entry point checks them before anything is indexed by them.

/// Refuses a column whose fields do not fit its type, its levels or one another.
void check_column(const Column& column);

/// Refuses a matrix that is not in the form that SparseRows describes.
void check_sparse(const SparseFeatures& features);

/// Checks every column, and that all parts of the table have the same number of rows.
void check_table(const Table& table);

}  // namespace coterie
