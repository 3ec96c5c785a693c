#pragma once

#include <span>
#include <string>
#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/base/partition.h"

namespace coterie {

/// How many objects each group of one labeling shares with each group of another, for people to read.
struct CrossTable {
  std::vector<std::string> rows;     ///< The groups of the first labeling: numbers in their order, then other names.
  std::vector<std::string> columns;  ///< Those of the second.
  Matrix<Index> counts;
};

/// The names are those of the partitions' clusters. Throws InputError for a table of more than a million cells.
[[nodiscard]] CrossTable cross_table(const Partition& a, std::span<const std::string> a_names, const Partition& b,
                                     std::span<const std::string> b_names);

}  // namespace coterie
