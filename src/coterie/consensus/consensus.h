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

  /// The most objects that it should take within the memory budget; null if it is linear in them.
  Index (*max_objects)(const Ensemble& ensemble) = nullptr;

  bool reads_consensus_matrix = false;  ///< Whether it is defined on the co-association matrix.
};

[[nodiscard]] std::span<const ConsensusFunction> consensus_functions();

/// Runs the function of that name. On more objects than it can take, it runs on representatives and says so; the
/// others then join the cluster with which they have the greatest mean co-association.
[[nodiscard]] Consensus find_consensus(std::string_view name, const Ensemble& ensemble, const ConsensusOptions& options,
                                       Remarks& remarks);

/// The most objects whose pairs fit the memory budget at so many bytes for each cell of the N x N matrix.
[[nodiscard]] Index objects_within_budget(double bytes_per_cell);

/// A Consensus from `partition(k, random)` for each k of the range, in parallel.
[[nodiscard]] Consensus for_each_k(const ConsensusOptions& options,
                                   const std::function<Partition(int k, Random random)>& partition);

/// The same, with the remarks on that k to add to.
[[nodiscard]] Consensus for_each_k(const ConsensusOptions& options,
                                   const std::function<Partition(int k, Random random, Remarks& own)>& partition);

}  // namespace coterie
