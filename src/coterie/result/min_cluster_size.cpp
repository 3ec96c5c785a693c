#include "coterie/result/min_cluster_size.h"

#include <algorithm>

#include "coterie/validate/confidence.h"
#include "coterie/validate/stability.h"

namespace coterie {

void dissolve_small_clusters(Candidate& candidate, Index min_size) {
  Partition& partition = candidate.partition;
  const int before = partition.k();
  while (partition.k() > 1 && partition.cluster_sizes().back() < min_size) {
    std::vector<Label> labels = partition.labels();
    std::replace(labels.begin(), labels.end(), partition.k() - 1, kNoLabel);
    partition = label_the_rest(candidate.ensemble, Partition(std::move(labels)));
  }
  if (partition.k() == before) return;
  // These describe the clusters as they were.
  candidate.relevance.reset();
  if (std::optional<Stability>& stability = candidate.stability) {
    stability->item_consensus = item_consensus(candidate.ensemble, partition);
    stability->cluster_consensus = cluster_consensus(stability->item_consensus, partition);
  }
}

}  // namespace coterie
