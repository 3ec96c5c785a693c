#pragma once

#include <functional>
#include <span>
#include <vector>

#include "coterie/consensus/sample.h"
#include "coterie/ensemble/membership.h"

namespace coterie {

// Voting, k-means on H and the mixture share one shape. Each of the members' clusters gives a score to each of the
// k consensus clusters, and an object adds up the scores of its own. A round thus takes two products with H.

struct Scores {
  Panel<double> by_cluster;  ///< K x k.
  std::vector<double> bias;  ///< Added for every object.
  double offset = 0;         ///< Added once to the objective.

  Scores() = default;
  Scores(Index clusters, Index k) : by_cluster(clusters, k), bias(k) {}
};

/// The sufficient statistics of an N x k matrix Z of memberships, hard or soft.
struct SufficientStatistics {
  Panel<double> overlaps;     ///< H' Z.
  std::vector<double> sizes;  ///< Z's column sums.
  double objective = 0;       ///< Higher is better.

  SufficientStatistics() = default;
  SufficientStatistics(Index clusters, Index k) : overlaps(clusters, k), sizes(k) {}

  /// Z is the partition, with k columns even if it has fewer clusters.
  SufficientStatistics(const Ensemble& ensemble, const Partition& partition, int k);

  [[nodiscard]] int k() const { return static_cast<int>(sizes.size()); }

  /// The column sums of Z over the objects of `count` clusters in a row: those that one member labels.
  [[nodiscard]] std::vector<double> sizes_within(Index first_cluster, Index count) const;
};

/// Turns an object's scores into its row of Z, in place, and returns its term of the objective.
using EStep = double(std::span<double> scores);

/// All goes to the highest score, the first on a tie, which is returned.
EStep take_the_highest;

[[nodiscard]] SufficientStatistics run_e_step(const Ensemble& ensemble, const Scores& scores, EStep* e_step);

/// Each object goes to its highest score.
[[nodiscard]] Partition highest_scores(const Ensemble& ensemble, const Scores& scores);

/// The M-step and the E-step of an EM algorithm. Neither lowers the objective.
struct EmSteps {
  Scores (*fit)(const Ensemble& ensemble, const SufficientStatistics& statistics);
  EStep* e_step;
  int max_rounds = 100;
};

struct Fitted {
  Scores scores;
  SufficientStatistics statistics;  ///< From the E-step on those scores.
};

/// Alternates from these statistics until the objective gains less than 1e-8 of itself.
[[nodiscard]] Fitted converge(const Ensemble& ensemble, const EmSteps& steps, const SufficientStatistics& start);

/// A start: k objects far from each other are drawn as in k-means++, and the others join the one that they are most
/// often with, if any.
[[nodiscard]] Partition around_seeds(const Ensemble& ensemble, int k, Random& random);

/// The highest objective among `attempt(stream)` for so many streams, which run in parallel.
[[nodiscard]] Fitted best_of(int starts, const Random& random, const std::function<Fitted(Random&)>& attempt);

/// What was fitted to the sample, after a few more rounds on all the objects if there are more.
[[nodiscard]] Fitted carry_over(Fitted fitted, const Sample& sample, const Ensemble& whole, EmSteps steps);

/// For each k, the highest scores after the best of several such starts.
[[nodiscard]] Consensus by_em(const Ensemble& ensemble, const EmSteps& steps, const ConsensusOptions& options,
                              Remarks& remarks);

}  // namespace coterie
