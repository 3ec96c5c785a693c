#pragma once

#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/ensemble/ensemble.h"

namespace coterie {

// The statistics of consensus clustering (Monti et al. 2003), as ConsensusClusterPlus computes them. C is the
// co-association matrix of one k's members.

/// How the entries of C are spread over the pairs i < j. A pair that no member labels counts, as 0.
struct ConsensusSpread {
  /// F(0), F(0.01), ..., F(1), with F(x) the share of the pairs with C <= x. The test is made in integers, so a
  /// consensus of 3 in 10 is never taken for more than 0.3.
  std::vector<double> cdf;

  /// The sum of -C ln C - (1 - C) ln(1 - C) (John et al. 2020); 0 if the members agree on every pair.
  double entropy = 0;

  /// The mean of F(0.01), ..., F(1).
  [[nodiscard]] double area() const;

  /// The proportion of ambiguous clustering, F(0.9) - F(0.1) (Senbabaoglu et al. 2014).
  [[nodiscard]] double pac() const { return cdf[90] - cdf[10]; }
};

/// O(N² L) time and no matrix.
[[nodiscard]] ConsensusSpread consensus_spread(const Ensemble& ensemble);

/// Objects by clusters: the mean of C between the object and the cluster's other objects. NaN if it has none.
[[nodiscard]] Matrix<double> item_consensus(const Ensemble& ensemble, const Partition& partition);

/// The mean of C over the pairs in each cluster, from the item consensus. NaN for a singleton.
[[nodiscard]] std::vector<double> cluster_consensus(const Matrix<double>& items, const Partition& partition);

}  // namespace coterie
