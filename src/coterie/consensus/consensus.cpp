#include "coterie/consensus/consensus.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/ensemble/distinct.h"
#include "coterie/validate/confidence.h"

namespace coterie {

Consensus find_consensus(std::string_view name, const Ensemble& ensemble, const ConsensusOptions& options,
                         Remarks& remarks) {
  const ConsensusFunction& function = named(consensus_functions(), name, "consensus function");
  const Index most = function.max_objects == nullptr ? ensemble.objects() : function.max_objects(ensemble);
  if (ensemble.objects() <= most) return function.run(ensemble, options, remarks);
  if (most < 10 * options.k.most) {
    throw InputError("memory_budget",
                     message("the consensus function '{}' can take only {} of these objects, too few for {} clusters; "
                             "use {}, which needs no pairs, or raise {}",
                             name, most, options.k.most, option("consensus", "hbgf"), option("max_memory")));
  }

  // Once a sample is needed anyway, a larger one would buy little for its quadratic time.
  constexpr Index kMaxSampleSize = 10'000;
  const Index count = std::min(most * 7 / 8, std::max<Index>(kMaxSampleSize, 10 * options.k.most));
  const std::vector<Index> sample = representatives(ensemble, count, options.random.branch("representatives"));
  remarks.note(kConsensusOnSample,
               message("The consensus function '{}' cannot take all {} objects within its budget, so it ran on {} "
                       "representatives; every other object joined the cluster that it is most often with.",
                       name, ensemble.objects(), sample.size()));
  Consensus consensus = function.run(ensemble.select(sample), options, remarks);
  for (Partition& partition : consensus.partitions) {
    std::vector<Label> labels(ensemble.objects(), kNoLabel);
    for (Index i = 0; i < partition.size(); ++i) labels[sample[i]] = partition[i];
    partition = label_the_rest(ensemble, Partition(std::move(labels)));
  }
  if (consensus.tree) consensus.tree = std::make_shared<const Dendrogram>(consensus.tree->of_sample(sample));
  return consensus;
}

Index objects_within_budget(double bytes_per_cell) {
  return static_cast<Index>(std::sqrt(static_cast<double>(memory_budget()) / bytes_per_cell));
}

Consensus for_each_k(const ConsensusOptions& options, const std::function<Partition(int, Random)>& partition) {
  return for_each_k(options, [&](int k, Random random, Remarks&) { return partition(k, random); });
}

Consensus for_each_k(const ConsensusOptions& options,
                     const std::function<Partition(int, Random, Remarks&)>& partition) {
  Consensus consensus{.partitions = std::vector<Partition>(options.k.most - options.k.least + 1)};
  for (int k = options.k.least; k <= options.k.most; ++k) consensus.remarks[k] = {};
  // The largest k take longest, so they go first.
  parallel_for("consensus", std::ssize(consensus.partitions), [&](Index i) {
    const int k = options.k.most - static_cast<int>(i);
    consensus.partitions[k - options.k.least] = partition(k, options.random.branch("k", k), consensus.remarks.at(k));
  });
  return consensus;
}

}  // namespace coterie
