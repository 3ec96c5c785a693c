#pragma once

#include <string>
#include <vector>

#include "coterie/io/read_table.h"
#include "coterie/io/roles.h"

namespace coterie::io {

/// Gives the table a column for each field that is to be clustered, or for each pair of bounds, and writes into
/// `roles` why any other is not. The fields' text is released on the way.
void read_features(Source& source, const Selector& selector, const ReadOptions& options, Roles& roles, Table& table);

/// The fields that hold each of the training columns; an absent one is refused.
[[nodiscard]] std::vector<std::vector<Index>> find_like(const Selector& selector, const ReadOptions& options);

void read_features_like(Source& source, const Selector& selector, const ReadOptions& options, Table& table);

}  // namespace coterie::io
