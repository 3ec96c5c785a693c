#include "coterie/explain/cluster_means.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/parallel.h"
#include "coterie/data/weights.h"

namespace coterie {
namespace {

/// Turns the sums and weights of the clusters, each with a spare last row, into means from the column `first` on.
void divide_sums(Matrix<double>& sums, Matrix<double>& totals, Index first, Matrix<double>& means) {
  const Index all = sums.rows() - 1;
  for (Index j = 0; j < sums.columns(); ++j) {
    for (Index c = 0; c < all; ++c) {
      sums(all, j) += sums(c, j);
      totals(all, j) += totals(c, j);
    }
    for (Index c = 0; c <= all; ++c) means(c, first + j) = sums(c, j) / totals(c, j);
  }
}

Matrix<double> sparse_cluster_means(const SparseRows& matrix, const Partition& partition,
                                    std::span<const double> weights) {
  const Label all = partition.k();
  Matrix<double> means(all + 1, matrix.columns);
  std::vector<double> totals(all + 1);
  for (Index i = 0; i < matrix.rows(); ++i) {
    if (partition[i] == kNoLabel) continue;
    const double weight = weight_of(weights, i);
    totals[partition[i]] += weight;
    totals[all] += weight;
    const std::span<double> sums = means.row(partition[i]);
    for (Index entry = matrix.starts[i]; entry < matrix.starts[i + 1]; ++entry)
      sums[matrix.indices[entry]] += weight * matrix.values[entry];
  }
  for (Label c = 0; c <= all; ++c) {
    for (Index j = 0; j < matrix.columns; ++j) {
      if (c < all) means(all, j) += means(c, j);
      means(c, j) /= totals[c];
    }
  }
  return means;
}

}  // namespace

std::optional<Matrix<double>> cluster_means(const Table& table, const Partition& partition,
                                            std::span<const double> weights) {
  if (table.sparse) return sparse_cluster_means(table.sparse->matrix, partition, weights);
  const auto is_numeric = [](const Column& column) { return column.type == ColumnType::numeric; };
  if (table.columns.empty() || !std::ranges::all_of(table.columns, is_numeric)) return {};
  Matrix<double> means(partition.k() + 1, table.features());
  // Several columns at a time, so that a table stored by rows is read once.
  parallel_blocks(table.features(), 16, [&](Index begin, Index end) {
    Matrix<double> sums(partition.k() + 1, end - begin);
    Matrix<double> totals(partition.k() + 1, end - begin);
    for (Index i = 0; i < partition.size(); ++i) {
      const double weight = weight_of(weights, i);
      for (Index j = begin; j < end && partition[i] != kNoLabel; ++j) {
        const double x = table.columns[j].values[i];
        if (std::isnan(x)) continue;
        sums(partition[i], j - begin) += weight * x;
        totals(partition[i], j - begin) += weight;
      }
    }
    divide_sums(sums, totals, begin, means);
  });
  return means;
}

}  // namespace coterie
