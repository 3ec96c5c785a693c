#pragma once

#include <optional>

#include "coterie/ensemble/ensemble.h"

namespace coterie {

/// What the cost of a consensus depends on. All of it can be foreseen before the members are fitted.
struct ConsensusSize {
  double objects = 0;
  double members = 0;
  double clusters = 0;  ///< Of all the members together.
  bool has_missing = false;
  double k = 0;  ///< The greatest.
  double restarts = 1;

  [[nodiscard]] static ConsensusSize of(const Ensemble& ensemble, int k, int restarts);

  /// The same members on fewer objects.
  [[nodiscard]] ConsensusSize on(Index count) const;
};

struct ConsensusCost {
  double bytes = 0;    ///< At the peak, on one thread.
  double seconds = 0;  ///< On one core, for the part that is not linear in the objects.

  /// The most objects that are worth its time, whatever the memory. Empty if it is linear or takes a sample itself.
  std::optional<Index> max_objects;

  bool merges_identical_rows = false;  ///< If so, only the distinct rows of the label matrix count as objects.
};

using CostModel = ConsensusCost(const ConsensusSize& size);

CostModel linkage_cost;
CostModel lwea_cost;
CostModel pam_cost;
CostModel rows_cost;
CostModel rows_kmeans_cost;
CostModel cspa_cost;
CostModel hgpa_cost;
CostModel mcla_cost;
CostModel transfer_cut_cost;
CostModel lwgp_cost;
CostModel spectral_cost;
CostModel em_cost;
CostModel vote_cost;
CostModel sequential_vote_cost;
CostModel cumulative_vote_cost;
CostModel genetic_cost;

}  // namespace coterie
