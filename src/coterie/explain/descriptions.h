#pragma once

#include <span>
#include <string>
#include <vector>

#include "coterie/base/partition.h"
#include "coterie/data/table.h"

namespace coterie {

/// What the clusters are. Both lists have an entry for each.
struct Descriptions {
  /// Its most distinctive traits, in the input's units: "High spend (median 312 vs 43 in the rest) and region is North
  /// (82% vs 20%)." Empty if there are no columns, or no other cluster to differ from.
  std::vector<std::string> sentences;

  /// A few typical rows, the most typical first. Among the more confident half of the cluster, they are the nearest
  /// to its medians and commonest levels in the columns that the sentences name.
  std::vector<std::vector<Index>> examples;
};

/// `weights` may be empty. The figures of a cluster of more than 20,000 objects come from a sample of so many.
[[nodiscard]] Descriptions describe_clusters(std::span<const Column> columns, const Partition& partition,
                                             std::span<const double> confidence, std::span<const double> weights);

}  // namespace coterie
