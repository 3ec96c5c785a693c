#include "coterie/consensus/classifier.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "coterie/ensemble/distinct.h"
#include "coterie/ensemble/member.h"
#include "coterie/ensemble/membership.h"
#include "coterie/numeric/lists.h"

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

/// Adds the entries of a row to the last row of another matrix, each as `change(column, value)` gives it.
template <class Change>
void add_entries(const SparseMatrix& from, Index row, SparseMatrix& to, Change change) {
  for (Index entry = from.starts[row]; entry < from.starts[row + 1]; ++entry) {
    const auto [column, value] = change(Index{from.columns[entry]}, from.values[entry]);
    to.add(column, value);
  }
}

void add_entries(const SparseMatrix& from, Index row, SparseMatrix& to) {
  add_entries(from, row, to, [](Index column, double value) { return std::pair(column, value); });
}

/// For each label that a member can give, its row among the columns of H, or -1 if no object has it.
std::vector<Index> rows_of_labels(const Labeling& labeling, Index first_cluster, Index labels) {
  std::vector<Index> rows(labels, -1);
  for (const Label label : labeling.given_labels()) rows[label] = first_cluster++;
  return rows;
}

/// One perceptron step for each object whose winner is not the cluster wanted. `winners` is kNoLabel for the others.
SparseMatrix corrected(const SparseMatrix& votes, Index k, const Ensemble& sample, const std::vector<Label>& wanted,
                       const std::vector<Label>& winners) {
  std::vector<Index> wrong = iota(sample.objects());
  std::erase_if(wrong, [&](Index i) { return winners[i] == kNoLabel; });
  SparseMatrix next;
  std::vector<Index> entry_of(k, -1);
  for (const Labeling& member : sample) {
    std::vector<Label> labels(wrong.size());
    std::ranges::transform(wrong, labels.begin(), [&](Index i) { return member[i]; });
    const Lists by_cluster = Lists::by_group(labels, member.k());
    for (Label a = 0; a < member.k(); ++a) {
      const Index first = std::ssize(next.columns);
      add_entries(votes, next.rows(), next);
      for (Index entry = first; entry < std::ssize(next.columns); ++entry) entry_of[next.columns[entry]] = entry;
      const auto add = [&](Label cluster, double step) {
        if (entry_of[cluster] < first) {
          entry_of[cluster] = std::ssize(next.columns);
          next.add(cluster, 0);
        }
        next.values[entry_of[cluster]] += step;
      };
      // As if the object counted once more for its own cluster, and once less for the one that won.
      const double step = 1 / static_cast<double>(member.cluster_sizes()[a]);
      for (const Index position : by_cluster[a]) {
        add(wanted[wrong[position]], step);
        add(winners[wrong[position]], -step);
      }
      next.end_row();
    }
  }
  return next;
}

void correct(std::vector<VoteTable>& vote_tables, const Ensemble& sample, const std::vector<Label>& wanted) {
  const Membership h(sample);
  const Index k = vote_tables.front().clusters;
  SparseMatrix votes;
  for_each_cluster(sample, [&](Index l, Label label, Index) {
    add_entries(vote_tables[l].votes, label, votes);
    votes.end_row();
  });
  std::optional<SparseMatrix> best;  // Empty while the first votes are the best.
  Index fewest = sample.objects() + 1;
  std::vector<Label> winners(sample.objects());
  for (int round = 0; round <= kMaxCorrections && fewest > kTolerated * sample.objects(); ++round) {
    if (round > 0) votes = corrected(votes, k, sample, wanted, winners);
    h.for_each_product(votes, k, [&](Index i, std::span<const double> totals) {
      const Label winner = strongest(totals);
      winners[i] = wanted[i] == kNoLabel || winner == wanted[i] ? kNoLabel : winner;
    });
    const Index wrong = sample.objects() - std::ranges::count(winners, kNoLabel);
    if (wrong < fewest && round > 0) best = votes;
    fewest = std::min(fewest, wrong);
  }
  for (Index l = 0; best && l < sample.size(); ++l) {
    const SparseMatrix before = std::exchange(vote_tables[l].votes, {});
    SparseMatrix& after = vote_tables[l].votes;
    for (const Index row : rows_of_labels(sample[l], h.first_cluster(l), before.rows())) {
      row < 0 ? add_entries(before, after.rows(), after) : add_entries(*best, row, after);
      after.end_row();
    }
  }
}

VoteTable vote_table_of(const Labeling& labeling, const SparseMatrix& overlaps, Index first_cluster, Index k) {
  VoteTable table{.clusters = k};
  const Index labels = std::max(labeling.member()->k, labeling.given_labels().back() + 1);
  for (const Index row : rows_of_labels(labeling, first_cluster, labels)) {
    if (row >= 0) add_entries(overlaps, row, table.overlaps);
    table.overlaps.end_row();
  }
  table.votes = table.overlaps;
  for (Index label = 0; label < labels; ++label) {
    const std::span votes(table.votes.values.begin() + table.votes.starts[label],
                          table.votes.values.begin() + table.votes.starts[label + 1]);
    const double size = std::accumulate(votes.begin(), votes.end(), 0.0);
    for (double& vote : votes) vote /= size;
  }
  return table;
}

}  // namespace

ConsensusClassifier ConsensusClassifier::fit(const Ensemble& ensemble, const Partition& partition, Random random) {
  ConsensusClassifier classifier{std::vector<VoteTable>(ensemble.size())};
  const Membership h(ensemble);
  const SparseMatrix overlaps = h.sparse_overlaps(partition);
  parallel_for(ensemble.size(), [&](Index l) {
    classifier.vote_tables[l] = vote_table_of(ensemble[l], overlaps, h.first_cluster(l), partition.k());
  });
  const std::vector<Index> rows = representatives(ensemble, kCheckedObjects, random);
  std::vector<Label> wanted(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) wanted[i] = partition[rows[i]];
  const Ensemble sample = std::ssize(rows) == ensemble.objects() ? ensemble : ensemble.select(rows);
  // A member that labels none of the sample would drop out of it, and shift the others.
  if (sample.size() == ensemble.size()) correct(classifier.vote_tables, sample, wanted);
  return classifier;
}

void ConsensusClassifier::renumber(std::span<const Label> numbers, int k) {
  for (VoteTable& vote_table : vote_tables) {
    vote_table.clusters = k;
    for (SparseMatrix* matrix : {&vote_table.overlaps, &vote_table.votes}) {
      for (std::int32_t& column : matrix->columns) column = numbers[column];
    }
  }
}

void ConsensusClassifier::follow_first() {
  for (VoteTable& vote_table : vote_tables) std::ranges::fill(vote_table.votes.values, 0);
  vote_tables.front().votes = vote_tables.front().overlaps;
}

ConsensusClassifier::Outcome ConsensusClassifier::predict(const Ensemble& labels, std::span<const Index> voters) const {
  const Index k = clusters();
  // The pairs that a new object forms with each cluster's objects, over all members.
  std::vector<double> pairs(k);
  for (const VoteTable& vote_table : vote_tables) {
    const SparseMatrix& overlaps = vote_table.overlaps;
    for (std::size_t entry = 0; entry < overlaps.values.size(); ++entry)
      pairs[overlaps.columns[entry]] += overlaps.values[entry];
  }
  const Membership h(labels);
  SparseMatrix table;
  for_each_cluster(labels, [&](Index l, Label label, Index) {
    const VoteTable& vote_table = vote_tables[voters.empty() ? l : voters[l]];
    add_entries(vote_table.votes, label, table);
    add_entries(vote_table.overlaps, label, table,
                [&](Index c, double overlap) { return std::pair(k + c, overlap / std::max(1.0, pairs[c])); });
    table.end_row();
  });
  const Index n = labels.objects();
  Outcome outcome{std::vector<Label>(n, kNoLabel), std::vector<double>(n, std::nan("")), {n, k, std::nan("")}};
  h.for_each_product(table, 2 * k, [&](Index i, std::span<double> sums) {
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
