#include "coterie/consensus/classifier.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/ensemble/distinct.h"
#include "coterie/ensemble/member.h"
#include "coterie/ensemble/membership.h"

namespace coterie {
namespace {

using VoteTable = ConsensusClassifier::VoteTable;

constexpr Index kCheckedObjects = 3000;
constexpr int kMaxCorrections = 40;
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

void correct(std::vector<VoteTable>& vote_tables, const Ensemble& sample, const std::vector<Label>& wanted) {
  const Membership h(sample);
  const Index k = vote_tables.front().votes.columns();
  Matrix<double> votes(h.clusters(), k);
  for_each_cluster(sample, [&](Index l, Label label, Index a) {
    std::ranges::copy(vote_tables[l].votes.row(label), votes.row(a).begin());
  });
  Matrix<double> best;
  Index fewest = sample.objects() + 1;
  for (int round = 0; round <= kMaxCorrections && fewest > kTolerated * sample.objects(); ++round) {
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
    std::ranges::copy(best.row(a), vote_tables[l].votes.row(label).begin());
  });
}

}  // namespace

ConsensusClassifier ConsensusClassifier::fit(const Ensemble& ensemble, const Partition& partition, Random random) {
  ConsensusClassifier classifier;
  for (const Labeling& labeling : ensemble) {
    const Matrix<double> zeros(std::max(labeling.member()->k, labeling.given_labels().back() + 1), partition.k());
    classifier.vote_tables.push_back({zeros, zeros});
  }
  const Matrix<double> overlaps = Membership(ensemble).overlaps(partition);
  for_each_cluster(ensemble, [&](Index l, Label label, Index a) {
    const double size = std::max(1.0, std::accumulate(overlaps.row(a).begin(), overlaps.row(a).end(), 0.0));
    for (Index c = 0; c < partition.k(); ++c) {
      classifier.vote_tables[l].overlaps(label, c) = overlaps(a, c);
      classifier.vote_tables[l].votes(label, c) = overlaps(a, c) / size;
    }
  });
  const std::vector<Index> rows = representatives(ensemble, kCheckedObjects, random);
  std::vector<Label> wanted(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) wanted[i] = partition[rows[i]];
  // A member that labels none of the sample would drop out of it, and shift the others.
  if (const Ensemble sample = ensemble.select(rows); sample.size() == ensemble.size()) {
    correct(classifier.vote_tables, sample, wanted);
  }
  return classifier;
}

void ConsensusClassifier::follow_first() {
  for (VoteTable& vote_table : vote_tables) std::ranges::fill(vote_table.votes.values(), 0);
  vote_tables.front().votes = vote_tables.front().overlaps;
}

ConsensusClassifier::Outcome ConsensusClassifier::predict(const Ensemble& labels, std::span<const Index> voters) const {
  const Index k = clusters();
  // The pairs that a new object forms with each cluster's objects, over all members.
  std::vector<double> pairs(k);
  for (const VoteTable& vote_table : vote_tables) {
    for (Index cell = 0; cell < std::ssize(vote_table.overlaps.values()); ++cell) {
      pairs[cell % k] += vote_table.overlaps.values()[cell];
    }
  }
  const Membership h(labels);
  Panel<double> table(h.clusters(), 2 * k);
  for_each_cluster(labels, [&](Index l, Label label, Index a) {
    const VoteTable& vote_table = vote_tables[voters.empty() ? l : voters[l]];
    for (Index c = 0; c < k; ++c) {
      table(a, c) = vote_table.votes(label, c);
      table(a, k + c) = vote_table.overlaps(label, c) / std::max(1.0, pairs[c]);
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
