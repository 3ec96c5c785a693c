#include "coterie/validate/excerpt.h"

#include <algorithm>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/base/random.h"

namespace coterie {
namespace {

using HashedObject = std::pair<std::uint64_t, Index>;

/// Sorts by a hash of each object's labels. One member is read at a time, since its labels lie together.
void sort_by_labels(std::span<HashedObject> objects, const Ensemble& members) {
  for (const Labeling& member : members) {
    for (auto& [hash, object] : objects) hash = Random::extended(hash, 1 + member[object]);
  }
  std::ranges::sort(objects);
}

}  // namespace

std::vector<Index> excerpt_of(const Ensemble& members, const Partition& partition, Index min_per_cluster) {
  constexpr Index kMaxSorted = 20'000;
  const Index count = std::max(400, 10 * partition.k());
  const Index labelled = std::reduce(partition.cluster_sizes().begin(), partition.cluster_sizes().end());
  const auto share_of = [&](Label cluster, Index all) {
    return std::max(min_per_cluster, all * partition.cluster_sizes()[cluster] / labelled);
  };
  std::vector<std::vector<HashedObject>> clusters(partition.k());
  std::vector<Index> left = partition.cluster_sizes();
  Random random(0);
  for (Index i = 0; i < partition.size(); ++i) {
    const Label c = partition[i];
    // Of many objects, each is taken with the chance that fills its cluster's share.
    if (c == kNoLabel || random.below(left[c]--) >= share_of(c, kMaxSorted) - std::ssize(clusters[c])) continue;
    clusters[c].emplace_back(0, i);
  }
  parallel_for(partition.k(), [&](Index c) { sort_by_labels(clusters[c], members); });
  // Clusters of one size are numbered by their first objects, so their numbers depend on the order.
  std::ranges::stable_sort(clusters, {}, [](const auto& cluster) { return cluster.front().first; });
  std::vector<Index> excerpt;
  for (const auto& cluster : clusters) {
    const Index share = share_of(partition[cluster.front().second], count);
    for (Index i = 0; i < share; ++i) excerpt.push_back(cluster[i * std::ssize(cluster) / share].second);
  }
  return excerpt;
}

std::vector<Label> labels_at(const Partition& partition, std::span<const Index> objects) {
  std::vector<Label> labels(objects.size());
  std::ranges::transform(objects, labels.begin(), [&](Index object) { return partition[object]; });
  return labels;
}

std::vector<Label> without_labels_at(const Partition& partition, std::span<const Index> objects) {
  std::vector<Label> labels = partition.labels();
  for (const Index object : objects) labels[object] = kNoLabel;
  return labels;
}

}  // namespace coterie
