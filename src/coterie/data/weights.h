#pragma once

// The weights of a table's rows. An empty span of weights stands for a weight of 1 on every row.

#include <span>
#include <vector>

#include "coterie/base/partition.h"
#include "coterie/base/random.h"
#include "coterie/data/table.h"

namespace coterie {

[[nodiscard]] inline double weight_of(std::span<const double> weights, Index row) {
  return weights.empty() ? 1 : weights[row];
}

/// Throws InputError unless the table has no weights, or a finite one of at least 0 for each row, not all 0.
void check_weights(const Table& table);

/// Refuses a few weights that stand far above all the others and make a fifth of the total, as a typing error does.
void reject_stray_weights(const Table& table);

/// The weights as a fit takes them: scaled to a mean of 1, or empty if they are all equal and so change nothing.
[[nodiscard]] std::vector<double> relative_weights(std::vector<double> weights);

/// `count` rows, ascending, by systematic sampling in a random order (Madow 1949): a row comes
/// count * weight / total times, rounded up or down. That varies far less than independent draws do.
[[nodiscard]] std::vector<Index> rows_by_weight(std::span<const double> weights, Index count, Random& random);

/// The rows that stand for all those of a weighted table. There are as many as the table has or, for a small one, up
/// to four times as many, so that its lightest rows take part. Small whole weights then give each row just so often.
[[nodiscard]] std::vector<Index> weighted_rows(std::span<const double> weights, Random& random);

/// The same for some of its rows, which ascend.
[[nodiscard]] std::vector<Index> weighted_rows(std::span<const double> weights, std::span<const Index> among,
                                               Random& random);

/// A sample of at most `count` rows to fit a member to, ascending. Without weights they are distinct and drawn
/// uniformly. With weights they are drawn by them, and may repeat.
[[nodiscard]] std::vector<Index> draw_rows(const Table& table, Index count, Random& random);

/// Each cluster's part of the total weight of the objects that have a cluster.
[[nodiscard]] std::vector<double> cluster_shares(const Partition& partition, std::span<const double> weights);

/// The number of equally weighted rows that would give a mean as precisely: (Σw)² / Σw² (Kish 1965).
[[nodiscard]] double effective_rows(std::span<const double> weights);

}  // namespace coterie
