#include "coterie/validate/subsample_stability.h"

#include <algorithm>
#include <cmath>

#include "coterie/validate/contingency.h"

namespace coterie {
namespace {

/// Writes each cluster's best Jaccard index, and returns the run's cluster that is paired with it, or kNoLabel.
std::vector<Label> pair_with_run(const Partition& partition, const SubsampleRun& run, std::span<double> best) {
  std::vector<Label> labels;
  std::vector<Index> sizes(partition.k());
  for (const Index object : run.objects) {
    labels.push_back(partition[object]);
    if (labels.back() != kNoLabel) ++sizes[labels.back()];
  }
  const auto jaccard = [&](const Contingency::Cell& cell) {
    const Index either = sizes[cell.a] + run.partition.cluster_sizes()[cell.b] - cell.count;
    return static_cast<double>(cell.count) / static_cast<double>(either);
  };
  std::vector<Contingency::Cell> cells =
      Contingency(labels, partition.k(), run.partition.labels(), run.partition.k()).cells;
  std::ranges::stable_sort(cells, std::greater(), jaccard);

  std::ranges::transform(sizes, best.begin(), [](Index size) { return size > 0 ? 0 : std::nan(""); });
  std::vector<Label> partners(partition.k(), kNoLabel);
  std::vector<bool> is_taken(run.partition.k());
  for (const Contingency::Cell& cell : cells) {
    best[cell.a] = std::max(best[cell.a], jaccard(cell));
    if (partners[cell.a] != kNoLabel || is_taken[cell.b]) continue;
    partners[cell.a] = cell.b;
    is_taken[cell.b] = true;
  }
  return partners;
}

}  // namespace

std::vector<double> SubsampleStability::clusters() const {
  std::vector<double> means(jaccard.columns());
  for (Index c = 0; c < jaccard.columns(); ++c) {
    double count = 0;
    for (Index run = 0; run < jaccard.rows(); ++run) {
      if (std::isnan(jaccard(run, c))) continue;
      means[c] += jaccard(run, c);
      ++count;
    }
    means[c] = count > 0 ? means[c] / count : std::nan("");
  }
  return means;
}

std::map<int, double> SubsampleStability::k_shares() const {
  std::map<int, double> shares;
  for (const int k : ks) ++shares[k];
  for (auto& [k, share] : shares) share /= static_cast<double>(runs());
  return shares;
}

SubsampleStability subsample_stability(const Partition& partition, std::span<const SubsampleRun> runs) {
  SubsampleStability stability{.jaccard = Matrix<double>(std::ssize(runs), partition.k()),
                               .objects = std::vector<double>(partition.size())};
  std::vector<int> draws(partition.size());
  for (const SubsampleRun& run : runs) {
    const std::vector<Label> partners = pair_with_run(partition, run, stability.jaccard.row(stability.runs()));
    stability.ks.push_back(run.partition.k());
    for (Index i = 0; i < run.partition.size(); ++i) {
      const Index object = run.objects[i];
      if (partition[object] == kNoLabel) continue;
      ++draws[object];
      if (run.partition[i] != kNoLabel && run.partition[i] == partners[partition[object]]) ++stability.objects[object];
    }
  }
  for (Index i = 0; i < partition.size(); ++i)
    stability.objects[i] = draws[i] > 0 ? stability.objects[i] / draws[i] : std::nan("");
  return stability;
}

}  // namespace coterie
