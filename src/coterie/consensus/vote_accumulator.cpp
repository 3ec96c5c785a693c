#include "coterie/consensus/vote_accumulator.h"

#include <numeric>

namespace coterie {

void VoteAccumulator::cast(const Labeling& member, Index first_cluster, const Panel<double>& votes) {
  const Index k = votes_.columns();
  std::vector<double> totals(member.k());
  for (Index a = 0; a < member.k(); ++a) {
    totals[a] = std::accumulate(votes.row(first_cluster + a), votes.row(first_cluster + a) + k, 0.0);
  }
  for (Index i = 0; i < member.size(); ++i) {
    const Label a = member[i];
    if (a == kNoLabel) continue;
    const double* given = votes.row(first_cluster + a);
    const std::span<double> own = votes_.row(i);
    for (Index c = 0; c < k; ++c) own[c] += given[c];
    cast_[i] += totals[a];
  }
}

void VoteAccumulator::add_overlaps(const Labeling& member, Index first_cluster, Panel<double>& overlaps) const {
  for (Index i = 0; i < member.size(); ++i) {
    const Label a = member[i];
    if (a == kNoLabel || cast_[i] == 0) continue;
    double* sums = overlaps.row(first_cluster + a);
    const std::span<const double> own = votes_.row(i);
    const double scale = 1 / cast_[i];
    for (std::size_t c = 0; c < own.size(); ++c) sums[c] += scale * own[c];
  }
}

}  // namespace coterie
