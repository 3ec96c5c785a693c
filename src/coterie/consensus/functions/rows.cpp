// The co-association matrix as data (Kuncheva et al. 2006; Pełka 2012): each of its rows is a point, and the
// points are clustered by their Euclidean distances. Two objects are then close if they relate alike to all the
// others, even if few members put the two together. Cubic in the distinct rows of the label matrix.

#include "coterie/consensus/functions/rows.h"

#include <algorithm>
#include <cmath>

#include "coterie/consensus/functions.h"
#include "coterie/consensus/functions/linkage.h"
#include "coterie/consensus/functions/pam.h"
#include "coterie/distance/distances.h"
#include "coterie/ensemble/coassociation.h"

namespace coterie {
namespace {

Matrix<double> among_distinct(const Ensemble& ensemble, const DistinctRows& rows) {
  return row_distances(ensemble.select(rows.firsts), rows.sizes);
}

Consensus rows_linkage(const Ensemble& ensemble, KRange k, Linkage linkage) {
  const DistinctRows rows = distinct_rows(ensemble);
  const Matrix<double> distance_matrix = among_distinct(ensemble, rows);
  return cut_tree(agglomerate(Dissimilarities::of(distance_matrix), linkage, rows.sizes), rows, k);
}

}  // namespace

Matrix<double> row_distances(const Ensemble& ensemble, std::span<const Index> sizes) {
  Matrix<double> points = Coassociation(ensemble).dense();
  // A column that stands for s identical ones adds s times its squared difference.
  std::vector<double> roots(sizes.size());
  std::ranges::transform(sizes, roots.begin(), [](Index size) { return std::sqrt(size); });
  for (Index i = 0; i < std::ssize(roots); ++i) {
    std::ranges::transform(points.row(i), roots, points.row(i).begin(), std::multiplies());
  }
  return euclidean_distances(std::move(points));
}

Consensus rows_single_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks&) {
  return rows_linkage(ensemble, options.k, Linkage::single);
}

Consensus rows_average_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks&) {
  return rows_linkage(ensemble, options.k, Linkage::average);
}

Consensus rows_pam_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks&) {
  const DistinctRows rows = distinct_rows(ensemble);
  return around_medoids(among_distinct(ensemble, rows), rows, options);
}

}  // namespace coterie
