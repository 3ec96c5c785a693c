// The table of Recipe's fields. A condition must cope with a recipe in which any field is empty.

#include <algorithm>

#include "coterie/base/named.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/consensus/consensus.h"
#include "coterie/data/distances/kinds.h"
#include "coterie/ensemble/heuristics.h"
#include "coterie/methods/distance_setup.h"
#include "coterie/methods/generation.h"
#include "coterie/methods/method.h"
#include "coterie/select_k/k_rules.h"

namespace coterie {
namespace {

using Names = std::vector<std::string>;
using Condition = RecipeField::Condition;

/// The least share that is not 0.
constexpr double kSomeShare = 1e-6;

template <Heuristic Wanted>
bool uses(const Recipe& recipe) {
  return recipe.heuristics &&
         std::count(recipe.heuristics->begin(), recipe.heuristics->end(), kHeuristicNames[Wanted]) > 0;
}

bool has_fixed_size_members(const Recipe& recipe) {
  return recipe.heuristics && (!uses<kRandomK>(recipe) || uses<kHybrid>(recipe));
}

bool is_monti(const Recipe& recipe) { return recipe.preset == "monti"; }

Names heuristic_choices() {
  Names names = heuristic_names(~HeuristicSet());
  names.push_back(heuristic_names({}).front());
  return names;
}

template <class Test>
bool has_distance(const Recipe& recipe, Test test) {
  const auto passes = [&](const std::string& name) { return test(distance_kind(name)); };
  return recipe.distance && measures_table(recipe) && std::ranges::any_of(*recipe.distance, passes);
}

template <DistanceKind::Trait Wanted>
bool distance_takes(const Recipe& recipe) {
  return has_distance(recipe, [](const DistanceKind& kind) { return kind.has(Wanted); });
}

bool distance_takes_order(const Recipe& recipe) {
  return has_distance(recipe, [](const DistanceKind& kind) { return kind.order == 0; });
}

constexpr Condition kSeveralMatrices{"--preset de-carvalho",
                                     [](const Recipe& recipe) { return recipe.preset == "de-carvalho"; }};
constexpr Condition kChoosing{"a range of k to choose from, such as -k 2:10",
                              [](const Recipe& recipe) { return !recipe.k || !recipe.k->is_single(); }};
constexpr Condition kSubsampling{"'subsample' among the --heuristics, or --preset monti",
                                 [](const Recipe& recipe) { return uses<kSubsample>(recipe) || is_monti(recipe); }};
constexpr Condition kSomeFeatures{"'features' among the --heuristics, or --preset monti",
                                  [](const Recipe& recipe) { return uses<kFeatures>(recipe) || is_monti(recipe); }};
constexpr Condition kLeavingRowsOut{
    "'subsample' among the --heuristics, or --resampling bootstrap",
    [](const Recipe& recipe) { return uses<kSubsample>(recipe) || recipe.resampling == "bootstrap"; }};

}  // namespace

std::span<const RecipeField> recipe_fields() {
  // clang-format off
  static const std::vector<RecipeField> fields{
      {.name = "k", .field = &Recipe::k, .group = "Options",
       .help = "The number of clusters, or a range A:B to choose from. Left out, coterie chooses",
       .least = 1, .most = 10'000, .in_combine = true},
      {.name = "preset", .field = &Recipe::preset, .group = "Options",
       .help = "The method, whose parts other options override",
       .choices = [] { return names_of(presets()); }},
      {.name = "seed", .field = &Recipe::seed, .group = "Options",
       .help = "The same seed gives the same answer on any number of threads (default 0)",
       .in_combine = true},

      {.name = "log", .field = &Recipe::log, .group = "Preprocessing",
       .help = "Take log2(1 + x) of every number"},
      {.name = "center", .field = &Recipe::center, .group = "Preprocessing",
       .help = "Subtract each feature's median"},
      {.name = "top_features", .field = &Recipe::top_features, .group = "Preprocessing",
       .help = "Keep this many numeric features, those of largest median absolute deviation",
       .least = 1},
      {.name = "scale", .field = &Recipe::scale, .group = "Preprocessing",
       .help = "How features are made comparable",
       .choices = [] { return Names{"auto", "none", "standard", "range"}; }},

      {.name = "members", .field = &Recipe::members, .group = "Members",
       .help = "The size of the ensemble",
       .least = 1, .most = Ensemble::kMostMembers},
      {.name = "base", .field = &Recipe::base, .group = "Members",
       .help = "The clusterers that members are drawn from",
       .choices = base_names},
      {.name = "heuristics", .field = &Recipe::heuristics, .group = "Members",
       .help = "What makes the members differ",
       .choices = heuristic_choices},
      {.name = "member_k", .field = &Recipe::member_k, .group = "Members",
       .help = "A member's number of clusters, without random-k (default 20)",
       .least = 1, .most = 20'000, .condition = {"--heuristics without 'random-k'", has_fixed_size_members}},
      {.name = "random_k", .field = &Recipe::random_k, .group = "Members",
       .help = "The range that random-k draws a member's number of clusters from (default 2:22)",
       .least = 1, .most = 20'000, .condition = {"'random-k' among the --heuristics", uses<kRandomK>}},
      {.name = "max_rounds", .field = &Recipe::max_rounds, .group = "Members",
       .help = "The most rounds of a k-means member (default 100)",
       .least = 1},
      {.name = "weak_rounds", .field = &Recipe::weak_rounds, .group = "Members",
       .help = "The rounds after which a weak member stops (default 2)",
       .least = 1, .condition = {"'weak' among the --heuristics", uses<kWeak>}},
      {.name = "projection_size", .field = &Recipe::projection_size, .group = "Members",
       .help = "The directions of a random projection (default: the correlation matrix's eigenvalues above 1)",
       .least = 1, .most = 10'000, .condition = {"'projection' among the --heuristics", uses<kProjection>}},
      {.name = "item_share", .field = &Recipe::item_share, .group = "Members",
       .help = "The share of the rows in a subsample (default: each member draws its own; 0.8 under monti)",
       .least = kSomeShare, .most = 1, .condition = kSubsampling},
      {.name = "unsampled", .field = &Recipe::unsampled, .group = "Members",
       .help = "How a member labels the rows outside its subsample",
       .choices = [] { return Names{"nearest", "missing"}; }, .condition = kLeavingRowsOut},
      {.name = "feature_share", .field = &Recipe::feature_share, .group = "Members",
       .help = "The chance that a member keeps a feature (default 0.5; 1 under monti)",
       .least = kSomeShare, .most = 1, .condition = kSomeFeatures},
      {.name = "noise_share", .field = &Recipe::noise_share, .group = "Members",
       .help = "The chance that noise redraws a label (default 0.05)",
       .most = 1, .condition = {"'noise' among the --heuristics", uses<kNoise>}},
      {.name = "hybrid_share", .field = &Recipe::hybrid_share, .group = "Members",
       .help = "The chance that a hybrid member keeps each other heuristic (default 0.5)",
       .most = 1, .condition = {"'hybrid' among the --heuristics", uses<kHybrid>}},
      {.name = "resampling", .field = &Recipe::resampling, .group = "Members",
       .help = "Fit members to rows drawn with replacement; adaptive draws lean to rows that earlier members dispute",
       .choices = [] { return Names{"bootstrap", "adaptive"}; },
       .condition = {"a preset whose members differ by --heuristics, such as hadjitodorov", [](const Recipe& r) { return r.heuristics.has_value(); }}},
      {.name = "item_chances", .field = &Recipe::item_chances, .group = "Members",
       .help = "For each row, its relative chance of being drawn into a subsample",
       .condition = {"--preset monti", is_monti}},
      {.name = "feature_chances", .field = &Recipe::feature_chances, .group = "Members",
       .help = "For each feature, its relative chance of being drawn into a subsample",
       .condition = {"--preset monti and a --feature-share below 1",
                     [](const Recipe& r) { return is_monti(r) && r.feature_share.value_or(1) < 1; }}},

      {.name = "consensus", .field = &Recipe::consensus, .group = "Consensus",
       .help = "How the members are combined",
       .choices = [] { return names_of(consensus_functions()); }, .in_combine = true},
      {.name = "restarts", .field = &Recipe::restarts, .group = "Consensus",
       .help = "Starts of the consensus function, of which the best is kept (default 10)",
       .least = 1, .most = 1000, .in_combine = true},
      {.name = "min_cluster_size", .field = &Recipe::min_cluster_size, .group = "Consensus",
       .help = "Dissolve clusters of fewer objects than this into the others",
       .least = 1, .in_combine = true},
      {.name = "k_rule", .field = &Recipe::k_rule, .group = "Consensus",
       .help = "How k is chosen from a range",
       .choices = [] { return names_of(k_rules()); }, .condition = kChoosing, .in_combine = true},
      {.name = "null_tables", .field = &Recipe::null_tables, .group = "Consensus",
       .help = "Reference tables for the test of whether there are clusters at all (default 99); 0 skips it",
       .most = 10'000, .condition = kChoosing},
      {.name = "index_on", .field = &Recipe::index_on, .group = "Consensus",
       .help = "The distances that an index for k judges by: the data's, 1 - co-association, or those between its rows",
       .choices = [] { return Names{"data", "consensus", "rows"}; },
       .condition = {"a range of k, and --k-rule silhouette, baker-hubert, hubert-levin or vote", chooses_by_index},
       .in_combine = true},

      {.name = "distance", .field = &Recipe::distance, .group = "Distance",
       .help = "How far apart two objects are (default: by the columns' types)",
       .choices = distance_names,
       .condition = {"a --base that works on distances: pam, single, average, complete or ward", measures_table}},
      {.name = "gamma", .field = &Recipe::gamma, .group = "Distance",
       .help = "Ichino and Yaguchi's balance between the inner (0) and the mean (0.5, the default) gap of two values",
       .most = 0.5,
       .condition = {"a --distance that takes it, such as ichino-yaguchi", distance_takes<DistanceKind::kGamma>}},
      {.name = "order", .field = &Recipe::order, .group = "Distance",
       .help = "The power in which the features' terms are added (default 2)",
       .least = 1, .most = 50,
       .condition = {"a --distance that takes it, such as minkowski or ichino-yaguchi", distance_takes_order}},
      {.name = "similarity", .field = &Recipe::similarity, .group = "Distance",
       .help = "How de-carvalho-1 and de-carvalho-applicable compare two values (default jaccard)",
       .choices = similarity_names,
       .condition = {"--distance de-carvalho-1 or de-carvalho-applicable", distance_takes<DistanceKind::kSimilarity>}},
      {.name = "feature_weights", .field = &Recipe::feature_weights, .group = "Distance",
       .help = "A weight for each feature, in order (default: equal)",
       .most = 1e100,
       .condition = {"--distance gower, ichino-yaguchi-mean or de-carvalho-1", distance_takes<DistanceKind::kWeights>}},

      {.name = "relevance", .field = &Recipe::relevance, .group = "Several matrices",
       .help = "The matrices' weights: learned for each cluster (the default), learned for all, or equal",
       .choices = [] { return Names{"local", "global", "none"}; }, .condition = kSeveralMatrices},
      {.name = "groups", .field = &Recipe::groups, .group = "Several matrices",
       .help = "Features that share a matrix, as in size=length+width,genes=gene_* (default: each has its own)",
       .condition = kSeveralMatrices},
      {.name = "prototype_size", .field = &Recipe::prototype_size, .group = "Several matrices",
       .help = "The objects that stand for a cluster (default 1)",
       .least = 1, .most = 1000, .condition = kSeveralMatrices},
  };
  // clang-format on
  return fields;
}

}  // namespace coterie
