#include "coterie/consensus/electorate.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/ensemble/distinct.h"
#include "coterie/ensemble/member.h"
#include "coterie/ensemble/membership.h"

namespace coterie {
namespace {

using Voter = Electorate::Voter;

constexpr Index kCheckedObjects = 3000;
constexpr int kMostCorrections = 40;
constexpr double kTolerated = 0.004;

Label strongest(std::span<const double> votes) {
  return static_cast<Label>(std::max_element(votes.begin(), votes.end()) - votes.begin());
}

/// Calls `use(member, label, column)` for each cluster of the ensemble, with the member's own label for it and its
/// column in H.
template <class Use>
void for_each_cluster(const Ensemble& ensemble, Use use) {
  Index column = 0;
  for (Index l = 0; l < ensemble.size(); ++l) {
    for (const Label label : ensemble[l].given_labels()) use(l, label, column++);
  }
}

void correct(std::vector<Voter>& voters, const Ensemble& sample, const std::vector<Label>& wanted) {
  const Membership h(sample);
  const Index k = voters.front().votes.columns();
  Matrix<double> votes(h.clusters(), k);
  for_each_cluster(sample, [&](Index l, Label label, Index a) {
    std::ranges::copy(voters[l].votes.row(label), votes.row(a).begin());
  });
  Matrix<double> best;
  Index fewest = sample.objects() + 1;
  for (int round = 0; round <= kMostCorrections && fewest > kTolerated * sample.objects(); ++round) {
    const Matrix<double> totals = h.times(votes);
    std::vector<Index> wrong = iota(sample.objects());
    std::erase_if(wrong, [&](Index i) { return wanted[i] == kNoLabel || strongest(totals.row(i)) == wanted[i]; });
    if (std::ssize(wrong) < fewest) {
      fewest = std::ssize(wrong);
      best = votes;
    }
    for (Index l = 0; l < sample.size(); ++l) {
      for (const Index i : wrong) {
        const Label label = sample[l][i];
        if (label == kNoLabel) continue;
        // As if the object counted once more for its own cluster, and once less for the one that won.
        const double step = 1 / static_cast<double>(sample[l].cluster_sizes()[label]);
        votes(h.first_cluster(l) + label, wanted[i]) += step;
        votes(h.first_cluster(l) + label, strongest(totals.row(i))) -= step;
      }
    }
  }
  for_each_cluster(sample, [&](Index l, Label label, Index a) {
    std::ranges::copy(best.row(a), voters[l].votes.row(label).begin());
  });
}

}  // namespace

Electorate Electorate::fit(const Ensemble& ensemble, const Partition& partition, Random random) {
  Electorate electorate;
  for (const Labeling& labeling : ensemble) {
    const Matrix<double> zeros(std::max(labeling.member()->k, labeling.given_labels().back() + 1), partition.k());
    electorate.voters.push_back({zeros, zeros});
  }
  const Matrix<double> overlaps = Membership(ensemble).overlaps(partition);
  for_each_cluster(ensemble, [&](Index l, Label label, Index a) {
    const double size = std::max(1.0, std::accumulate(overlaps.row(a).begin(), overlaps.row(a).end(), 0.0));
    for (Index c = 0; c < partition.k(); ++c) {
      electorate.voters[l].overlaps(label, c) = overlaps(a, c);
      electorate.voters[l].votes(label, c) = overlaps(a, c) / size;
    }
  });
  const std::vector<Index> rows = representatives(ensemble, kCheckedObjects, random);
  std::vector<Label> wanted(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) wanted[i] = partition[rows[i]];
  // A member that labels none of the sample would drop out of it, and shift the others.
  if (const Ensemble sample = ensemble.select(rows); sample.size() == ensemble.size()) {
    correct(electorate.voters, sample, wanted);
  }
  return electorate;
}

void Electorate::follow_first() {
  for (Voter& voter : voters) std::ranges::fill(voter.votes.values(), 0);
  voters.front().votes = voters.front().overlaps;
}

Electorate::Outcome Electorate::decide(const Ensemble& labels) const {
  const Index k = clusters();
  // The pairs that a new object forms with each cluster's objects, over all members.
  std::vector<double> pairs(k);
  for (const Voter& voter : voters) {
    for (Index cell = 0; cell < std::ssize(voter.overlaps.values()); ++cell) {
      pairs[cell % k] += voter.overlaps.values()[cell];
    }
  }
  const Membership h(labels);
  Panel<double> table(h.clusters(), 2 * k);
  for_each_cluster(labels, [&](Index l, Label label, Index a) {
    for (Index c = 0; c < k; ++c) {
      table(a, c) = voters[l].votes(label, c);
      table(a, k + c) = voters[l].overlaps(label, c) / std::max(1.0, pairs[c]);
    }
  });
  const Index n = labels.objects();
  Outcome outcome{std::vector<Label>(n, kNoLabel), std::vector<double>(n, std::nan("")), {n, k, std::nan("")}};
  h.for_each_product(table, [&](Index i, std::span<double> sums) {
    const std::span<double> votes = sums.first(k);
    const std::span<const double> means = sums.subspan(k);
    for (double& vote : votes) vote = std::max(0.0, vote);
    const double total = std::accumulate(votes.begin(), votes.end(), 0.0);
    if (!(total > 0)) return;
    outcome.labels[i] = strongest(votes);
    outcome.confidence[i] = means[outcome.labels[i]] / std::accumulate(means.begin(), means.end(), 0.0);
    for (Index c = 0; c < k; ++c) outcome.shares(i, c) = votes[c] / total;
  });
  return outcome;
}

}  // namespace coterie
