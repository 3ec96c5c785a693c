#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "coterie/base/citation.h"
#include "coterie/base/dendrogram.h"
#include "coterie/base/random.h"
#include "coterie/base/remarks.h"
#include "coterie/consensus/costs.h"
#include "coterie/ensemble/ensemble.h"

namespace coterie {

/// The code of the note that a consensus was found on representatives, and then extended to all objects.
inline constexpr const char* kConsensusOnSample = "consensus_on_sample";

struct ConsensusOptions {
  KRange k;
  int restarts = 10;  ///< For the functions that start at random; the best start is kept.
  Random random{0};   ///< Branch it by k, so that a partition does not depend on the range around it.
};

struct Consensus {
  std::vector<Partition> partitions;       ///< One for each k of the range. It may have fewer clusters than that.
  std::shared_ptr<const Dendrogram> tree;  ///< From the functions that build one.
  std::map<int, Remarks> remarks;          ///< By k: those that matter only if that k is chosen.
};

/// Turns an ensemble, in which every object has at least one label, into a partition for each k.
using ConsensusRun = Consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks& remarks);

struct ConsensusFunction {
  std::string_view name;
  Description description;  ///< It follows "The clusterings were combined by".
  ConsensusRun* run;
  CostModel* cost;

  bool reads_consensus_matrix = false;  ///< Whether it is defined on the co-association matrix.
  bool starts_at_random = true;         ///< If not, it has no use for restarts.
};

[[nodiscard]] std::span<const ConsensusFunction> consensus_functions();

/// Runs the function of that name. On more objects than it can take, it runs on representatives and says so; the
/// others then join the cluster with which they have the greatest mean co-association.
[[nodiscard]] Consensus find_consensus(std::string_view name, const Ensemble& ensemble, const ConsensusOptions& options,
                                       Remarks& remarks);

/// The most objects, up to `size.objects`, that the function should take within the memory budget.
[[nodiscard]] Index max_objects_for(const ConsensusFunction& function, const ConsensusSize& size);

/// The same for a real ensemble, of which only the distinct rows may count.
[[nodiscard]] Index max_objects_for(const ConsensusFunction& function, const Ensemble& ensemble,
                                    const ConsensusOptions& options);

/// Throws InputError if the function can take neither all the objects nor enough representatives.
void check_consensus_fits(const ConsensusFunction& function, const ConsensusSize& size);

/// The bytes that it takes on one thread, on all the objects or on representatives.
[[nodiscard]] double consensus_bytes(const ConsensusFunction& function, const ConsensusSize& size);

/// The most objects whose pairs fit the memory budget at so many bytes for each cell of the N x N matrix.
[[nodiscard]] Index objects_within_budget(double bytes_per_cell);

/// A Consensus from `partition(k, random)` for each k of the range, in parallel.
[[nodiscard]] Consensus for_each_k(const ConsensusOptions& options,
                                   const std::function<Partition(int k, Random random)>& partition);

/// The same, with the remarks on that k to add to.
[[nodiscard]] Consensus for_each_k(const ConsensusOptions& options,
                                   const std::function<Partition(int k, Random random, Remarks& own)>& partition);

}  // namespace coterie
