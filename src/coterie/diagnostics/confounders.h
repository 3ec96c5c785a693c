#pragma once

#include <span>

#include "coterie/data/table.h"
#include "coterie/result/result.h"

namespace coterie {

/// Fills in the `associations` of a result for all the rows of `table`, and adds the two kinds of warning below.
void check_confounders(const Table& table, Result& result);

/// Warns of each annotation that the clusters nearly equal: categories by their adjusted Rand index, and numbers if the
/// clusters are nearly ranges of them. An annotation that merely differs between the clusters earns no warning.
void warn_of_matching_annotations(std::span<const Column> annotations, const Partition& partition, Remarks& remarks);

/// Warns if the clusters follow the rows' totals, as they do the sequencing depth in raw counts: the totals differ
/// between the clusters, and most of what separates the clusters is one factor common to all features. It applies to a
/// table of at least ten numeric features without a negative value, whose means differ as those of genes do.
void warn_of_row_totals(const Table& table, const Partition& partition, Remarks& remarks);

}  // namespace coterie
