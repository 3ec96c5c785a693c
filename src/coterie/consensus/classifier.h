#pragma once

#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/base/random.h"
#include "coterie/ensemble/ensemble.h"
#include "coterie/numeric/sparse.h"

namespace coterie {

/// A finished consensus as a rule for new objects, which needs only the members' labels for them, whichever
/// function made it. Each of the members' clusters votes for the consensus clusters that its objects went to.
struct ConsensusClassifier {
  /// Both have a row for every label that the member can give, and a column for each consensus cluster. They are
  /// sparse, as each of the members' clusters meets only a few of many consensus clusters.
  struct VoteTable {
    Index clusters = 0;
    SparseMatrix overlaps;  ///< How many training objects had both.
    SparseMatrix votes;
  };

  struct Outcome {
    std::vector<Label> labels;       ///< The cluster of most votes; kNoLabel if there were none.
    std::vector<double> confidence;  ///< As for a training object, from the mean co-association with each cluster.
    Matrix<double> shares;           ///< Of the votes.
  };

  std::vector<VoteTable> vote_tables;  ///< One for each member.

  /// A vote starts as the share P(consensus cluster | member's cluster). Where those would overturn the consensus
  /// on training objects, perceptron steps correct them. Every member must be a fitted one.
  [[nodiscard]] static ConsensusClassifier fit(const Ensemble& ensemble, const Partition& partition, Random random);

  /// Makes each cluster c the cluster `numbers[c]` of k. The others get no votes.
  void renumber(std::span<const Label> numbers, int k);

  /// Leaves only the first member a vote, for when the partition is that member's own.
  void follow_first();

  [[nodiscard]] int clusters() const { return static_cast<int>(vote_tables.front().clusters); }

  /// `labels` come from the members at the positions `voters` or, if there are none, from all of them in their order.
  [[nodiscard]] Outcome predict(const Ensemble& labels, std::span<const Index> voters = {}) const;
};

}  // namespace coterie
