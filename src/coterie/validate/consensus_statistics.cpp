#include "coterie/validate/consensus_statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/ensemble/coassociation.h"
#include "coterie/validate/confidence.h"

namespace coterie {
namespace {

constexpr unsigned kBins = 100;

struct PairCounts {
  std::array<Index, kBins + 1> pairs{};  ///< By the least b with 100 S <= b T, for C = S / T.
  double entropy = 0;
};

/// Adds the pairs of one object with those before it. `x_log_x` holds x ln x for each count.
void tally_row(const Coassociation::Counts& counts, Index object, const std::vector<double>& x_log_x,
               std::vector<std::uint32_t>& disputed, PairCounts& counted) {
  // Most pairs are always together or always apart. The others are listed first, without a branch.
  Index apart = 0;
  Index listed = 0;
  for (Index j = 0; j < object; ++j) {
    const unsigned together = counts.together[j];
    disputed[listed] = j;
    apart += static_cast<Index>(together == 0);
    listed += static_cast<Index>(together - 1 < counts.seen[j] - 1U);
  }
  counted.pairs.front() += apart;
  counted.pairs.back() += object - apart - listed;
  double entropy = 0;
  for (const std::uint32_t j : std::span(disputed).first(listed)) {
    const unsigned together = counts.together[j];
    const unsigned seen = counts.seen[j];
    ++counted.pairs[((kBins * together) + seen - 1) / seen];
    entropy += (x_log_x[seen] - x_log_x[together] - x_log_x[seen - together]) / seen;
  }
  counted.entropy += entropy;
}

}  // namespace

double ConsensusSpread::area() const { return std::accumulate(cdf.begin() + 1, cdf.end(), 0.0) / kBins; }

ConsensusSpread consensus_spread(const Ensemble& ensemble) {
  constexpr Index kBlock = 64;
  const Index n = ensemble.objects();
  std::vector<double> x_log_x(ensemble.size() + 1);
  for (int x = 1; x <= ensemble.size(); ++x) x_log_x[x] = x * std::log(x);
  const Coassociation pairs(ensemble);
  const bool complete = !ensemble.has_missing();
  std::vector<PairCounts> by_block((n + kBlock - 1) / kBlock);
  parallel_blocks(n, kBlock, [&](Index begin, Index end) {
    Coassociation::Counts counts;
    std::vector<std::uint32_t> disputed(end);
    for (Index i = begin; i < end; ++i) {
      pairs.count(i, i, counts);
      if (complete) counts.seen.assign(i, ensemble.size());
      tally_row(counts, i, x_log_x, disputed, by_block[begin / kBlock]);
    }
  });
  ConsensusSpread spread;
  Index at_most = 0;
  for (unsigned bin = 0; bin <= kBins; ++bin) {
    for (const PairCounts& counted : by_block) at_most += counted.pairs[bin];
    spread.cdf.push_back(2 * static_cast<double>(at_most) / static_cast<double>(n * (n - 1)));
  }
  for (const PairCounts& counted : by_block) spread.entropy += counted.entropy;
  return spread;
}

Matrix<double> item_consensus(const Ensemble& ensemble, const Partition& partition) {
  Matrix<double> items(partition.size(), partition.k());
  for_each_item_consensus(ensemble, partition, [&](Index i, std::span<const double> means) {
    std::copy(means.begin(), means.end(), items.row(i).begin());
  });
  return items;
}

std::vector<double> cluster_consensus(const Matrix<double>& items, const Partition& partition) {
  std::vector<double> means(partition.k());
  for (Index i = 0; i < partition.size(); ++i) {
    if (partition[i] != kNoLabel) means[partition[i]] += items(i, partition[i]);
  }
  for (Label c = 0; c < partition.k(); ++c) means[c] /= static_cast<double>(partition.cluster_sizes()[c]);
  return means;
}

}  // namespace coterie
