#include "coterie/explain/marker_features.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/random.h"

namespace coterie {
namespace {

std::vector<double> sparse_separations(const SparseRows& matrix, const Partition& partition) {
  Matrix<double> sums(matrix.columns, partition.k());
  std::vector<double> squares(matrix.columns);
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index entry = matrix.starts[i]; entry < matrix.starts[i + 1] && partition[i] != kNoLabel; ++entry) {
      const double x = std::log(1 + std::abs(matrix.values[entry]));
      sums(matrix.indices[entry], partition[i]) += x;
      squares[matrix.indices[entry]] += x * x;
    }
  }
  const std::vector<Index>& sizes = partition.cluster_sizes();
  const auto labelled = static_cast<double>(std::reduce(sizes.begin(), sizes.end()));
  std::vector<double> separations(matrix.columns);
  for (Index j = 0; j < matrix.columns; ++j) {
    double sum = 0;
    double between = 0;
    for (Label c = 0; c < partition.k(); ++c) {
      sum += sums(j, c);
      between += sums(j, c) * sums(j, c) / static_cast<double>(sizes[c]);
    }
    const double correction = sum * sum / labelled;
    if (squares[j] - correction > 1e-9 * squares[j])
      separations[j] = (between - correction) / (squares[j] - correction);
  }
  return separations;
}

}  // namespace

std::vector<Index> marker_features(const SparseRows& matrix, const Partition& partition, Index count) {
  const std::vector<double> separations = sparse_separations(matrix, partition);
  std::vector<Index> markers = iota(matrix.columns);
  std::ranges::stable_sort(markers, [&](Index a, Index b) { return separations[a] > separations[b]; });
  markers.resize(std::min(count, matrix.columns));
  std::ranges::sort(markers);
  return markers;
}

}  // namespace coterie
