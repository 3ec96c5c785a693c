#pragma once

// Rows that are so plainly faulty or scattered that a run keeps them out of its fit unasked. The rules are much
// stricter than the outlier detector, and depend neither on the seed nor on the order of the rows or the columns.

#include <vector>

#include "coterie/ensemble/objects.h"

namespace coterie {

// Each returns ascending rows, which are a small part of the table.

/// Failed arrays. In a wide table whose rows nearly all follow one profile of high and low features, the few that have
/// nothing to do with it.
[[nodiscard]] std::vector<Index> rows_without_the_common_profile(const Table& table);

/// Up to five rows with a value that lies over ten times the range of all the other rows away from them.
[[nodiscard]] std::vector<Index> rows_with_gross_values(const Objects& objects);

/// In a table of a few numeric features, a thin and even background between dense groups.
[[nodiscard]] std::vector<Index> scattered_rows(const Objects& objects);

/// For each of the `strays`, the nearest of the `others`, or of a sample of them if there are very many.
[[nodiscard]] std::vector<Index> nearest_others(const Objects& strays, const Objects& others);

}  // namespace coterie
