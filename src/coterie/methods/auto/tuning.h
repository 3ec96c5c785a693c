#pragma once

#include <algorithm>
#include <array>

#include "coterie/base/index.h"

namespace coterie {

/// Everything that is set or fitted in the preset `auto`. docs/reference/default.md explains the method.
struct Tuning {
  // The sample.

  /// The trials see no more rows than this, or than so many for each cluster. More rows cost time in proportion.
  Index max_rows = 5000;
  Index rows_per_cluster = 25;

  /// From so many rows on, the first trials are enough if they agree, and members keep fewer landmarks.
  Index many_rows = 4000;

  /// A group that is too rare to show in the sample is brought up to this, which is more than a row has neighbours.
  Index rows_per_rare_group = 24;

  /// With fewer distinct rows than this, copies are blocks of equal rows and no repetition of a table.
  Index min_rows_to_repeat = 20;

  /// Tight sets of up to so many rows are measurements of one object, if there are so many sets and hardly other rows.
  Index max_replicates = 5;
  Index min_replicate_sets = 12;

  // The lenses.

  Index wide = 60;                  ///< From so many variables on, they are taken to share one unit.
  Index very_wide = 300;            ///< From so many on, no model is fitted to the variables themselves.
  Index min_for_angles = 5;         ///< With fewer variables, the direction of a row says too little.
  Index max_components = 50;        ///< Of any lens.
  double max_spread_ratio = 2.5;    ///< In its own units, no variable spreads more times as far as the median one.
  double unlike_spread_ratio = 50;  ///< Deciles of the spreads that differ by more show different units.

  /// Where the rows' means hold this share of the variance, as with sizes or curves, groups may hide in the shapes.
  double level_share = 0.7;

  // The trials.

  double min_row_fraction = 0.8;  ///< Each trial sees its own subsample. A smaller one makes seeds differ more.
  double max_row_fraction = 1;
  double subset_chance = 0.3;  ///< That a trial on a table that is not wide sees only a fraction of the variables.
  double min_variable_fraction = 0.5;
  double max_variable_fraction = 0.85;
  double truncation_chance = 0.5;  ///< That it keeps only leading components: at least one for every two clusters.
  double pilot_fraction = 0.5;     ///< Of the trials for one k, so many serve to choose k.

  /// Trials on few rows cost little, and vary more.
  [[nodiscard]] static constexpr double trials_per_member(Index rows) {
    return std::clamp(2750 / static_cast<double>(rows), 1.8, 3.6);
  }

  /// The trials are compared on so many rows.
  [[nodiscard]] static constexpr Index compared_rows(int k) { return std::max(500, 10 * k); }

  // The weights, whose terms vote.cpp and k_score.cpp define. experiments/fit_default.py fits the first two and the
  // first six. The others are set so that the plain cases of tests/python/test_default_cases.py come out right.

  /// Of a trial's terms: its cut; its likelihood as latent classes; clean borders between shapes; and a clear lead in
  /// modularity.
  std::array<double, 4> trial_weights{-2.5, 0.8, 6, 6};

  /// Of the terms for k: log k, and that in few variables; the trials' agreement with the nearest, and with all; the
  /// step at the borders; one dominant cluster; loose clusters; the shortfall as latent classes; and that in
  /// modularity.
  std::array<double, 9> k_weights{-1.6, -0.8, 1.75, 0.6, 1.1, -2.5, -4, -3.5, -1};

  /// Where more than this share of the trials find one partition, the others have probably failed. In the selection of
  /// the members it then counts up to so many times more.
  double repeat_share = 0.35;
  double repeat_factor = 20;

  /// The adjusted Rand index hardly sees a rare group. So a partition that buries all of them in larger clusters loses
  /// this much of its expected agreement, as the first member and in the choice of k.
  double burial_cost = 0.1;

  // The choice of k.

  int last_consecutive_k = 12;   ///< Every k up to this is tried, and then each is so many times the last.
  double growth_of_k = 1.15;     ///< The search then closes in on the best.
  double k_per_community = 1.5;  ///< It ends at so many clusters for each community of the neighbour graph.
  double near_the_end = 0.8;     ///< If the best k reaches this share of the end, the search goes twice as far.
  Index measured_members = 6;    ///< The criteria for a k are means over so many of its members.

  /// A finer partition agrees more with trials that place some rows at random. So a k also needs some weight of its
  /// own: its logarithm counts this much beside the expected agreement.
  double own_weight = 0.015;

  /// A rerun is e times less likely to choose a k whose score is less by this much.
  double k_temperature = 0.02;

  /// Another answer is offered if it agrees less than this with those before it, and has this share of the members.
  double alternative_agreement = 0.7;
  double alternative_share = 0.06;
  double min_agreement_in_camp = 0.4;  ///< Of a member with the one from which that answer starts.
};

inline constexpr Tuning kTuning;

}  // namespace coterie
