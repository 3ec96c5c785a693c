#pragma once

// What the transforms share for features that are sparse, or that they turn into sparse ones and back.

#include <functional>
#include <span>
#include <vector>

#include "coterie/base/diagnostic.h"
#include "coterie/data/table.h"

namespace coterie {

/// How many values a row stores on average; at least 1.
[[nodiscard]] Index entries_per_row(const Table& features);

/// Throws InputError for a stored value that is missing or too large.
void check_sparse_values(const Table& features);

/// Throws InputError for a negative number, sparse or not, which the option that is `asked` for cannot take.
void check_not_negative(const Table& features, const OptionRef& asked);

/// Throws InputError for a column that is not numeric, and so cannot go into components.
void check_numeric(const Table& features);

/// These rows of a numeric table, without their zeros. `shifts`, if any, are taken off in double precision, so that a
/// large offset costs nothing, and a missing value then counts as its shift. Otherwise it is refused, unless its whole
/// row is missing.
[[nodiscard]] SparseRows sparse_rows_of(const Table& features, std::span<const Index> rows,
                                        std::span<const double> shifts = {});

/// Each does nothing to features that are so already.
void make_sparse(Table& features);
void make_dense(Table& features);

/// Gives the table a copy of its sparse features, in which `change` has had each row's columns and values.
void change_rows(Table& features, const std::function<void(std::span<const std::int32_t>, std::span<float>)>& change);

/// Of one feature, with the zeros that are not stored.
struct SparseSummary {
  double mean = 0;
  double variance = 0;
  double range = 0;
};

[[nodiscard]] std::vector<SparseSummary> summarise_features(const SparseRows& matrix);

}  // namespace coterie
