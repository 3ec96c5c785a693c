#pragma once

#include <vector>

#include "coterie/ensemble/membership.h"
#include "coterie/numeric/lists.h"

namespace coterie {

/// Products with the N x N matrix diag(a) H diag(w) H' diag(a), in O(N L) a column and without forming it.
///
/// With few clusters, every object adds its row to a K x m table and reads it back. With many, that table would be far
/// larger than the cache, so each cluster goes through a list of its objects instead.
class Affinity {
 public:
  /// The ensemble and its membership must outlive this.
  Affinity(const Ensemble& ensemble, const Membership& membership, std::vector<double> by_object,
           std::vector<double> by_cluster);

  /// diag(w) H' diag(a) X. It stays valid until the next product.
  const Panel<double>& to_clusters(const Panel<double>& x);

  void times(const Panel<double>& x, Panel<double>& product);

  /// Whether products with so many columns go by lists.
  [[nodiscard]] bool goes_by_lists(Index columns) const;

 private:
  void list_clusters();

  const Ensemble& ensemble_;
  const Membership& membership_;
  std::vector<double> by_object_;
  std::vector<double> by_cluster_;
  std::vector<Panel<double>> sums_;
  Lists lists_;  ///< The objects of each distinct cluster. They are made when first needed.
  std::vector<double> by_list_;
};

/// The bytes that the products of an Affinity take, for an ensemble of this size.
[[nodiscard]] double affinity_bytes(double objects, double members, double clusters, double columns);

/// The size of each of the K clusters.
[[nodiscard]] std::vector<double> cluster_sizes(const Ensemble& ensemble);

/// H v: for each object, the sum of the values of its clusters.
[[nodiscard]] std::vector<double> sum_over_clusters(const Membership& membership, std::vector<double> values);

}  // namespace coterie
