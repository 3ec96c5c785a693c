// The cluster-based similarity partitioning algorithm (Strehl and Ghosh 2002): k parts of equal size that cut the
// least co-association. O(N² L).

#include <algorithm>

#include "coterie/consensus/functions.h"
#include "coterie/consensus/graphs.h"
#include "coterie/numeric/partitioner.h"

namespace coterie {

Consensus cspa_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks&) {
  const Hypergraph graph = coassociation_graph(ensemble);
  Consensus consensus = for_each_k(options, [&](int k, Random random) {
    return Partition(balanced_parts(graph, k, random, {.starts = options.restarts}));
  });
  warn_of_forced_balance(ensemble, options, consensus);
  return consensus;
}

}  // namespace coterie
