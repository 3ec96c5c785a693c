#pragma once

#include <optional>

#include "coterie/data/table.h"

namespace coterie {

/// What a table that looks like raw counts, as of genes or taxa, shows about them.
struct RawCounts {
  double depth_ratio = 1;       ///< The ninth decile of the objects' totals over the first.
  bool has_many_zeros = false;  ///< Whether most features are 0 in some object, so that few can give a median ratio.
};

/// Raw counts are at least 100 numeric features of whole numbers from 0 up, whose means differ widely. Empty for any
/// other table. The answer does not depend on the order of the rows or the columns.
[[nodiscard]] std::optional<RawCounts> as_raw_counts(const Table& table);

/// Whether the means of the numeric features differ as those of genes do. Where they are alike, as in a shop's weekly
/// sales, the features repeat one measurement, and a row's total is the thing measured.
[[nodiscard]] bool have_unlike_means(const Table& table);

}  // namespace coterie
