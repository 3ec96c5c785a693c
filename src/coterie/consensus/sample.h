#pragma once

#include <vector>

#include "coterie/consensus/consensus.h"

namespace coterie {

/// The objects that a consensus function is fitted to: all of them up to some 16,000, and otherwise a sample that has
/// every cluster of every member. Whatever is learnt about those clusters thus applies to all the objects.
struct Sample {
  std::vector<Index> rows;  ///< Ascending.
  Ensemble ensemble;
  Index population;

  Sample(const Ensemble& whole, int k, const Random& random);

  /// How many objects are drawn, if the members have so many clusters in all.
  [[nodiscard]] static Index size_for(Index clusters, Index k);

  [[nodiscard]] bool is_whole() const { return ensemble.objects() == population; }

  /// Tells the user, if it is not the whole.
  void disclose(Remarks& remarks) const;
};

}  // namespace coterie
