// Evidence accumulation (Fred and Jain 2005): agglomerate on 1 - C. With complete labels 1 - C is a squared
// distance between rows of H, so Ward's update runs on it as it is. O(N² L) time in the distinct rows.

#include "coterie/consensus/functions/linkage.h"

#include <algorithm>

#include "coterie/consensus/functions.h"
#include "coterie/ensemble/coassociation.h"

namespace coterie {
namespace {

Dendrogram over_all_objects(const Dendrogram& tree, const DistinctRows& rows, double unit) {
  const Index n = std::ssize(rows.groups);
  Dendrogram whole;
  std::vector<Index> nodes = rows.firsts;
  const auto merge = [&](Index left, Index right, double height) {
    whole.merges.push_back({left, right, height});
    return n + std::ssize(whole.merges) - 1;
  };
  for (Index i = 0; i < n; ++i) {
    const Label group = rows.groups[i];
    if (i != rows.firsts[group]) nodes[group] = merge(nodes[group], i, 0);
  }
  for (const auto& [left, right, height] : tree.merges) {
    nodes.push_back(merge(nodes[left], nodes[right], height * unit));
  }
  return whole;
}

Consensus linkage_consensus(const Ensemble& ensemble, KRange k, Linkage linkage) {
  const DistinctRows rows = distinct_rows(ensemble);
  const bool all_distinct = std::ssize(rows.firsts) == ensemble.objects();
  const Coassociation pairs(all_distinct ? ensemble : ensemble.select(rows.firsts));
  const Dendrogram tree =
      agglomerate(pairs.disagreements(), linkage, all_distinct ? std::span<const Index>() : rows.sizes);
  return cut_tree(tree, rows, k, 1 / static_cast<double>(ensemble.size()));
}

}  // namespace

Consensus cut_tree(const Dendrogram& tree, const DistinctRows& rows, KRange k, double unit) {
  Consensus consensus{.tree = std::make_shared<const Dendrogram>(over_all_objects(tree, rows, unit))};
  for (int clusters = k.least; clusters <= k.most; ++clusters) {
    consensus.partitions.push_back(consensus.tree->cut(static_cast<int>(std::min<Index>(clusters, tree.objects()))));
  }
  return consensus;
}

Consensus single_linkage_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks&) {
  return linkage_consensus(ensemble, options.k, Linkage::single);
}

Consensus average_linkage_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks&) {
  return linkage_consensus(ensemble, options.k, Linkage::average);
}

Consensus complete_linkage_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks&) {
  return linkage_consensus(ensemble, options.k, Linkage::complete);
}

Consensus ward_linkage_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks&) {
  return linkage_consensus(ensemble, options.k, Linkage::ward_squared);
}

}  // namespace coterie
