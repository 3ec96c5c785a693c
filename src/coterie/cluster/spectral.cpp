#include "coterie/cluster/spectral.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/cluster/kmeans.h"
#include "coterie/numeric/leading.h"

namespace coterie {

Matrix<double> spectral_embedding(SparseMatrix links, Index count) {
  std::vector<double> scales(links.rows());
  for (Index i = 0; i < links.rows(); ++i) {
    const auto values = links.values.begin();
    scales[i] = 1 / std::sqrt(std::accumulate(values + links.starts[i], values + links.starts[i + 1], 0.0));
  }
  for (Index i = 0; i < links.rows(); ++i) {
    for (Index e = links.starts[i]; e < links.starts[i + 1]; ++e) {
      links.values[e] *= scales[i] * scales[links.columns[e]];
    }
  }
  return leading_eigenpairs(as_operator(links, 0, 1), count, {.tolerance = 1e-4, .max_products = 120}).vectors;
}

std::vector<Label> cut_embedding(const Matrix<double>& embedding, int k, Random& random) {
  constexpr int kRounds = 20;
  Tiles directions(embedding.rows(), std::min<Index>(k, embedding.columns()));
  for (Index i = 0; i < directions.objects(); ++i) {
    const std::span<const double> row = embedding.row(i).first(directions.features());
    const double scale = 1 / std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 1e-30));
    for (Index j = 0; j < directions.features(); ++j) directions(i, j) = static_cast<float>(row[j] * scale);
  }
  return lloyd(directions, kmeans_plus_plus(directions, k, random), kRounds).labels;
}

}  // namespace coterie
