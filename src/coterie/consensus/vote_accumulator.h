#pragma once

#include <vector>

#include "coterie/consensus/scores.h"

namespace coterie {

/// The votes that each object has gathered, for the functions that take the members one at a time.
class VoteAccumulator {
 public:
  VoteAccumulator(Index objects, Index k) : votes_(objects, k), cast_(objects) {}

  /// The member's objects get the votes of their clusters, which are the rows from `first_cluster` on. Such a row
  /// adds up to 1, or is 0.
  void cast(const Labeling& member, Index first_cluster, const Panel<double>& votes);

  /// Adds the shares of each of the member's objects to the row of its cluster.
  void add_overlaps(const Labeling& member, Index first_cluster, Panel<double>& overlaps) const;

  /// The share of an object's votes that went to a column; 0 while it has none.
  [[nodiscard]] double share(Index object, Index column) const {
    return cast_[object] > 0 ? votes_(object, column) / cast_[object] : 0;
  }

 private:
  Matrix<double> votes_;
  std::vector<double> cast_;
};

}  // namespace coterie
