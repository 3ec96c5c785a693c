#include "coterie/explain/marker_features.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/random.h"

namespace coterie {

std::vector<Index> marker_features(const SparseRows& matrix, std::span<const Label> labels, int k, Index each) {
  // The last row is for all the clusters together.
  Matrix<double> sums(k + 1, matrix.columns);
  Matrix<double> squares(k + 1, matrix.columns);
  std::vector<double> sizes(k + 1);
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (const Index c : {Index{labels[i]}, Index{k}}) {
      ++sizes[c];
      for (Index entry = matrix.starts[i]; entry < matrix.starts[i + 1]; ++entry) {
        const double x = matrix.values[entry];
        sums(c, matrix.indices[entry]) += x;
        squares(c, matrix.indices[entry]) += x * x;
      }
    }
  }
  std::vector<Index> markers;
  std::vector<double> effects(matrix.columns);
  for (Label c = 0; c < k; ++c) {
    const double others = std::max(1.0, sizes[k] - sizes[c]);
    for (Index j = 0; j < matrix.columns; ++j) {
      const double inside = sums(c, j) / sizes[c];
      const double outside = (sums(k, j) - sums(c, j)) / others;
      const double variances = (squares(c, j) / sizes[c]) - (inside * inside) +
                               ((squares(k, j) - squares(c, j)) / others) - (outside * outside);
      effects[j] = (inside - outside) / std::sqrt(std::max(variances, 1e-30));
    }
    std::vector<Index> order = iota(matrix.columns);
    const auto last = order.begin() + std::min(each, matrix.columns);
    std::ranges::partial_sort(order, last, {}, [&](Index j) { return std::pair(-effects[j], j); });
    markers.insert(markers.end(), order.begin(), last);
  }
  std::ranges::sort(markers);
  markers.erase(std::unique(markers.begin(), markers.end()), markers.end());
  return markers;
}

}  // namespace coterie
