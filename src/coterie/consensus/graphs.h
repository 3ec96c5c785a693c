#pragma once

#include "coterie/consensus/consensus.h"
#include "coterie/numeric/hypergraph.h"

namespace coterie {

// The three graphs of Strehl and Ghosh (2002).

/// Objects, joined by their co-association.
[[nodiscard]] Hypergraph coassociation_graph(const Ensemble& ensemble);

/// Objects, with a net of weight 1 for each cluster.
[[nodiscard]] Hypergraph cluster_hypergraph(const Ensemble& ensemble);

/// Clusters, each of weight 1, joined by their Jaccard index.
[[nodiscard]] Hypergraph jaccard_graph(const Ensemble& ensemble);

/// An edge is stored from both ends, and again in the coarser graphs of the starts in progress.
inline constexpr double kBytesPerGraphCell = 32;

/// Warns for each k at which a cut that is free of balance has other sizes and parts the objects clearly better.
void warn_of_forced_balance(const Ensemble& ensemble, const ConsensusOptions& options, Consensus& consensus);

}  // namespace coterie
