#include "coterie/explain/stratified_sample.h"

#include "coterie/data/weights.h"
#include "coterie/explain/profiles.h"

namespace coterie {

StratifiedSample::StratifiedSample(const Partition& partition, std::span<const double> row_weights, Index each)
    : clusters(partition.k()) {
  const std::vector<std::vector<Index>> all = rows_by_cluster(partition);
  for (Label c = 0; c < partition.k(); ++c) {
    const std::vector<Index> drawn = Random(0).branch("cluster", c).sample(std::ssize(all[c]), each);
    const double stands_for = static_cast<double>(all[c].size()) / static_cast<double>(drawn.size());
    for (const Index i : drawn) {
      clusters[c].push_back(std::ssize(rows));
      rows.push_back(all[c][i]);
      labels.push_back(c);
      weights.push_back(stands_for * weight_of(row_weights, rows.back()));
    }
  }
}

}  // namespace coterie
