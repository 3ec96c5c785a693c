#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/ensemble/base_clusterer.h"
#include "coterie/ensemble/ensemble.h"

namespace coterie {

/// The ways of making members differ in Hadjitodorov and Kuncheva (2007), in the order of their chromosome's bits.
enum Heuristic : std::uint8_t { kSubsample, kWeak, kProjection, kFeatures, kNoise, kRandomK, kHybrid };

inline constexpr std::array<std::string_view, 7> kHeuristicNames{"subsample", "weak",     "projection", "features",
                                                                 "noise",     "random-k", "hybrid"};

using HeuristicSet = std::bitset<kHeuristicNames.size()>;

/// "none" stands for no heuristic. Refuses other unknown names.
[[nodiscard]] HeuristicSet heuristics_named(const std::vector<std::string>& names);
[[nodiscard]] std::vector<std::string> heuristic_names(HeuristicSet set);

/// The heuristics in use, and their numbers with the defaults. Recipe documents each.
struct Heuristics {
  HeuristicSet selected;
  int member_k = 20;
  KRange random_k{2, 22};
  int max_rounds = 100;
  int weak_rounds = 2;
  int projection_size = 0;  ///< 0 stands for Kaiser's rule, which a method applies once it has the objects.
  double item_share = 0;    ///< 0 lets each member draw the size of its subsample.
  double feature_share = 0.5;
  double noise_share = 0.05;
  double hybrid_share = 0.5;
  bool label_unsampled = true;
};

/// What chance decided for one member, whatever its base.
struct MemberPlan {
  int k = 0;
  int max_rounds = Heuristics().max_rounds;
  std::vector<Index> rows;       ///< Those it is fitted to, ascending and perhaps repeated; empty for all.
  std::vector<Index> variables;  ///< Those it sees; empty for all.
  int projection_size = 0;       ///< 0 for no projection.
  double noise_share = 0;
  bool label_unsampled = true;
};

[[nodiscard]] MemberPlan draw_plan(const Heuristics& heuristics, const Objects& objects, Random& random);

/// The plan's last steps, on a member's labels for all objects: those not sampled lose theirs if so asked, and
/// noise replaces some of the rest.
[[nodiscard]] Labeling finish_member(const MemberPlan& plan, Member member, std::vector<Label> labels, Random& random);

/// Fits a member on features as planned, and labels the objects.
[[nodiscard]] Labeling fit_on_features(const BaseClusterer& base, const MemberPlan& plan, const Objects& objects,
                                       Random& random, const CustomClusterer& custom = {});

}  // namespace coterie
