#pragma once

#include <functional>
#include <span>
#include <vector>

#include "coterie/ensemble/ensemble.h"

namespace coterie {

/// Calls `use(object, means)`, in parallel, with each object's mean co-association with each cluster, itself left
/// out: Monti's item consensus. The mean is NaN for the cluster of a singleton. Objects without a cluster count
/// in no mean but get their own. Exact in O(N L k) for complete labels, and in O(N² L) with missing ones; above
/// `kMaxExactWithMissingLabels` objects, missing labels make it the ratio of the summed counts instead of the mean
/// ratio.
void for_each_item_consensus(const Ensemble& ensemble, const Partition& partition,
                             const std::function<void(Index object, std::span<const double> means)>& use);

inline constexpr Index kMaxExactWithMissingLabels = 20'000;

/// An object's mean co-association with its own cluster over the sum of its means with all clusters. It is 1 for
/// clean clusters however finely the members split them, and 0 where that sum is 0. NaN without a cluster.
[[nodiscard]] std::vector<double> confidence(const Ensemble& ensemble, const Partition& partition);

/// Gives each object without a cluster the one with which it has the greatest mean co-association.
[[nodiscard]] Partition label_the_rest(const Ensemble& ensemble, const Partition& partial);

}  // namespace coterie
