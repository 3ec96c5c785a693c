#pragma once

// The options that name columns hold for all the views of a run, and a column need be in only one of them.

#include "coterie/io/read_options.h"
#include "coterie/io/selection.h"

namespace coterie::io {

/// Takes out of the options the words that name no column of this view, and adds the others to `found_in_views`.
void keep_columns_of_view(const Selector& selector, ReadOptions& options);

/// Throws InputError for a word that is not among `found_in_views`, once every view has been read.
void check_found_in_views(ReadOptions options);

}  // namespace coterie::io
