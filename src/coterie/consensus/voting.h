#pragma once

#include "coterie/consensus/scores.h"

namespace coterie {

// Relabel and vote. A member's clusters are paired one to one with the k consensus clusters. A paired cluster gives
// its objects' votes to its partner; one that is left over spreads them evenly, and a missing label casts none.
//
// The objective is the number of labels less the sum over members of |U - Z|², where U is the member's relabelled
// block of H, on the rows that it labels.

/// Sets the votes of one member's clusters, by the pairing of greatest overlap. Both tables have the member's rows
/// from `first_cluster` on.
void pair_clusters(const Labeling& member, Index first_cluster, const Panel<double>& overlaps, Scores& votes);

/// The same for every member.
[[nodiscard]] Scores paired_votes(const Ensemble& ensemble, const SufficientStatistics& statistics);

/// The soft and the hard row of Z that are nearest to an object's votes.
EStep share_of_votes;
EStep majority_of_votes;

/// Each object goes where it has most votes. On a tie, it goes where its clusters overlap most in `statistics`.
[[nodiscard]] Partition argmax_votes(const Ensemble& ensemble, Scores votes, const SufficientStatistics& statistics);

/// Warns for each k that is so far below the members' own that most votes are lost.
void warn_of_lost_votes(const Ensemble& ensemble, KRange range, Consensus& consensus);

}  // namespace coterie
