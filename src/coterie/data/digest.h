#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "coterie/data/table.h"

namespace coterie {

/// The name of each column, with a hash of its cells in a few hundred rows. It recognises a table without holding it.
using TableDigest = std::vector<std::pair<std::string, std::uint64_t>>;

[[nodiscard]] TableDigest digest_of(const Table& table);

/// Whether two tables have the same rows in the same order: they share a column, and no columns of one name differ.
[[nodiscard]] bool have_same_rows(const TableDigest& a, const TableDigest& b);

}  // namespace coterie
