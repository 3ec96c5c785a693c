#include "coterie/validate/cluster_means.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/parallel.h"

namespace coterie {
namespace {

Matrix<double> sparse_cluster_means(const SparseRows& matrix, const Partition& partition) {
  Matrix<double> means(partition.k(), matrix.columns);
  for (Index i = 0; i < matrix.rows(); ++i) {
    if (partition[i] == kNoLabel) continue;
    const std::span<double> sums = means.row(partition[i]);
    for (Index entry = matrix.starts[i]; entry < matrix.starts[i + 1]; ++entry)
      sums[matrix.indices[entry]] += matrix.values[entry];
  }
  for (Label c = 0; c < partition.k(); ++c) {
    for (double& sum : means.row(c)) sum /= static_cast<double>(partition.cluster_sizes()[c]);
  }
  return means;
}

}  // namespace

std::optional<Matrix<double>> cluster_means(const Table& table, const Partition& partition) {
  if (table.sparse) return sparse_cluster_means(table.sparse->matrix, partition);
  const auto is_numeric = [](const Column& column) { return column.type == ColumnType::numeric; };
  if (table.columns.empty() || !std::ranges::all_of(table.columns, is_numeric)) return {};
  Matrix<double> means(partition.k(), table.features());
  // Several columns at a time, so that a table stored by rows is read once.
  parallel_blocks(table.features(), 16, [&](Index begin, Index end) {
    Matrix<double> sums(partition.k(), end - begin);
    Matrix<double> counts(partition.k(), end - begin);
    for (Index i = 0; i < partition.size(); ++i) {
      for (Index j = begin; j < end && partition[i] != kNoLabel; ++j) {
        const double x = table.columns[j].values[i];
        if (std::isnan(x)) continue;
        sums(partition[i], j - begin) += x;
        ++counts(partition[i], j - begin);
      }
    }
    for (Label c = 0; c < partition.k(); ++c) {
      for (Index j = begin; j < end; ++j) means(c, j) = sums(c, j - begin) / counts(c, j - begin);
    }
  });
  return means;
}

}  // namespace coterie
