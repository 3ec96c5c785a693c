// Spectral clustering (Ng, Jordan and Weiss 2002) of the co-association matrix A with a zero diagonal: k-means on the
// unit rows of the k leading eigenvectors of diag(g)^-1/2 A diag(g)^-1/2, where g has A's row sums. An object that
// is never with another keeps its diagonal of 1.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/cluster/kmeans.h"
#include "coterie/consensus/affinity.h"
#include "coterie/consensus/embedding.h"
#include "coterie/consensus/functions.h"
#include "coterie/ensemble/coassociation.h"
#include "coterie/ensemble/distinct.h"
#include "coterie/numeric/leading.h"

namespace coterie {
namespace {

constexpr LeadingOptions kAccuracy{.tolerance = 1e-5, .max_products = 300};

/// With complete labels L A = H H' - L I, which need not be formed.
Eigenpairs pairs_of_its_factor(const Ensemble& ensemble, int count) {
  const Membership membership(ensemble);
  const auto members = static_cast<double>(ensemble.size());
  std::vector<double> scales = sum_over_clusters(membership, cluster_sizes(ensemble));
  std::vector<double> diagonal(scales.size());
  for (std::size_t i = 0; i < scales.size(); ++i) {
    const double degree = scales[i] - members;
    diagonal[i] = degree > 0 ? members / degree : 0;
    scales[i] = 1 / std::sqrt(degree > 0 ? degree : members);
  }
  Affinity affinity(ensemble, membership, std::move(scales), std::vector(membership.clusters(), 1.0));
  const auto times = [&](const Panel<double>& x, Panel<double>& product) {
    affinity.times(x, product);
    for (Index i = 0; i < x.rows(); ++i) {
      for (Index c = 0; c < x.columns(); ++c) product(i, c) -= diagonal[i] * x(i, c);
    }
  };
  return leading_eigenpairs({ensemble.objects(), times, -std::min(1.0, std::ranges::max(diagonal)), 1}, count,
                            kAccuracy);
}

Eigenpairs pairs_of_the_matrix(const Ensemble& ensemble, int count) {
  const Coassociation pairs(ensemble);
  const Index n = ensemble.objects();
  Panel<double> matrix(n, n);
  std::vector<double> scales(n);
  parallel_for(n, [&](Index i) {
    const std::span row(matrix.row(i), n);
    pairs.row(i, row);
    row[i] = 0;
    const double degree = std::accumulate(row.begin(), row.end(), 0.0);
    if (degree == 0) row[i] = 1;
    scales[i] = degree > 0 ? 1 / std::sqrt(degree) : 1;
  });
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j) matrix(i, j) *= scales[i] * scales[j];
  }
  return leading_eigenpairs(as_operator(matrix), count, kAccuracy);
}

/// Objects that the members cannot tell apart get their mean row, so that neither rounding nor a vector of negative
/// value parts them.
Panel<float> evened_out(const Matrix<double>& vectors, const DistinctRows& distinct) {
  Matrix<double> sums(std::ssize(distinct.sizes), vectors.columns());
  for (Index i = 0; i < vectors.rows(); ++i) {
    for (Index c = 0; c < vectors.columns(); ++c) sums(distinct.groups[i], c) += vectors(i, c);
  }
  Panel<float> rows(vectors.rows(), vectors.columns());
  // Rows are scaled to unit length later, so sums do as well as means.
  for (Index i = 0; i < vectors.rows(); ++i) std::ranges::copy(sums.row(distinct.groups[i]), rows.row(i));
  return rows;
}

}  // namespace

Consensus spectral_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks&) {
  const Eigenpairs pairs =
      (ensemble.has_missing() ? pairs_of_the_matrix : pairs_of_its_factor)(ensemble, options.k.most);
  const Panel<float> rows = evened_out(pairs.vectors, distinct_rows(ensemble));
  Consensus consensus = for_each_k(options, [&](int k, Random random) {
    const Tiles points = unit_rows(rows, rows.rows(), std::min(k, static_cast<int>(rows.columns())));
    return Partition(kmeans(points, k, random, {.starts = options.restarts}).labels);
  });
  warn_of_unlinked_groups(ensemble, options.k, consensus);
  return consensus;
}

}  // namespace coterie
