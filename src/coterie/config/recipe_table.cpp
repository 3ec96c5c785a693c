// The table of Recipe's fields. A condition must cope with a recipe in which any field is empty.

#include <algorithm>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/prose.h"
#include "coterie/config/conditions.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/config/transforms.h"
#include "coterie/consensus/consensus.h"
#include "coterie/distance/terms/kinds.h"
#include "coterie/ensemble/heuristics.h"
#include "coterie/methods/preset.h"
#include "coterie/select_k/k_rules.h"

namespace coterie {
namespace {

using Names = std::vector<std::string>;
using Condition = RecipeField::Condition;

/// The smallest share that is not 0.
constexpr double kSomeShare = 1e-6;

template <Heuristic Wanted>
bool uses(const Recipe& recipe) {
  return recipe.heuristics &&
         std::count(recipe.heuristics->begin(), recipe.heuristics->end(), kHeuristicNames[Wanted]) > 0;
}

bool has_fixed_size_members(const Recipe& recipe) {
  return recipe.heuristics && (!uses<kRandomK>(recipe) || uses<kHybrid>(recipe));
}

Names normalize_choices() {
  Names names = size_factor_names();
  names.emplace_back("auto");
  for (std::string& name : normalization_names()) names.push_back(std::move(name));
  return names;
}

Names heuristic_choices() {
  Names names = heuristic_names(~HeuristicSet());
  names.push_back(heuristic_names({}).front());
  return names;
}

template <class Test>
bool has_distance(const Recipe& recipe, Test test) {
  const auto passes = [&](const std::string& name) { return test(distance_kind(name)); };
  return recipe.distance && uses_distance(recipe) && std::ranges::any_of(*recipe.distance, passes);
}

template <DistanceKind::Trait Wanted>
bool distance_takes(const Recipe& recipe) {
  return has_distance(recipe, [](const DistanceKind& kind) { return kind.has(Wanted); });
}

bool takes_feature_weights(const Recipe& recipe) {
  const Preset& preset = preset_of(recipe);
  return distance_takes<DistanceKind::kWeights>(recipe) ||
         (recipe.preset && preset.weighs_features != nullptr && preset.weighs_features(recipe));
}

bool distance_takes_order(const Recipe& recipe) {
  return has_distance(recipe, [](const DistanceKind& kind) { return kind.order == 0; });
}

template <Heuristic Wanted>
Condition with_heuristic() {
  return {message("'{}' among the {}", kHeuristicNames[Wanted], option("heuristics")), uses<Wanted>};
}

Condition with_several_matrices() {
  return {message("{}", option("preset", "de-carvalho")),
          [](const Recipe& r) { return preset_of(r).takes_several_matrices; }};
}

Condition with_range_of_k() {
  return {message("a range of k to choose from, such as {}", option("k", "2:10")),
          [](const Recipe& r) { return !r.k || !r.k->is_single(); }};
}

Condition with_subsamples() {
  return {message("'subsample' among the {}, or {}", option("heuristics"), option("preset", "monti")),
          [](const Recipe& r) { return uses<kSubsample>(r) || preset_takes(r, "item_share"); }};
}

Condition with_feature_subsets() {
  return {message("'features' among the {}, or {}", option("heuristics"), option("preset", "monti")),
          [](const Recipe& r) { return uses<kFeatures>(r) || preset_takes(r, "feature_share"); }};
}

Condition with_rows_left_out() {
  return {message("'subsample' among the {}, or {}", option("heuristics"), option("resampling", "bootstrap")),
          [](const Recipe& r) { return uses<kSubsample>(r) || r.resampling == "bootstrap"; }};
}

}  // namespace

std::span<const RecipeField> recipe_fields() {
  // clang-format off
  static const std::vector<RecipeField> fields{
      {.name = "k", .field = &Recipe::k, .group = "Options",
       .help = "The number of clusters, or a range (default: chosen). A range such as 2:8 is chosen from",
       .min = 1, .max = 10'000, .in_combine = true},
      {.name = "preset", .field = &Recipe::preset, .group = "Options",
       .help = "The method (default auto)",
       .choices = [] { return names_of(presets()); }},
      {.name = "seed", .field = &Recipe::seed, .group = "Options",
       .help = "The same seed gives the same answer (default {}). That holds on any number of threads",
       .in_combine = true},

      {.name = "log", .field = &Recipe::log, .group = "Preprocessing",
       .help = "Take log2(1 + x) of every number",
       .in_distances = true},
      {.name = "center", .field = &Recipe::center, .group = "Preprocessing",
       .help = "Subtract each feature's median",
       .in_distances = true},
      {.name = "top_features", .field = &Recipe::top_features, .group = "Preprocessing",
       .help = "Keep this many numeric features, those of largest median absolute deviation. In a sparse matrix, or after normalizing by counts, tf-idf or unit, that is mostly 0, so there it is the variance",
       .min = 1,
       .in_distances = true},
      {.name = "scale", .field = &Recipe::scale, .group = "Preprocessing",
       .help = "How features are made comparable",
       .choices = [] { return Names{"auto", "none", "standard", "range"}; },
       .in_distances = true},
      {.name = "normalize", .field = &Recipe::normalize, .group = "Preprocessing",
       .help = "How rows are made comparable. For a dense table of counts, total and median-ratio divide by size factors "
               "and leave out rare features. For a sparse matrix, counts suits cells, tf-idf word counts, and unit weighted "
               "words; these also reduce the table to components. The default is auto for a sparse matrix, and otherwise "
               "none. The choices are",
       .choices = normalize_choices,
       .in_distances = true},
      {.name = "adjust", .field = &Recipe::adjust, .group = "Preprocessing",
       .help = "Remove the effects of these columns, such as a batch, from the features by a linear model",
       .in_distances = true},
      {.name = "view_steps", .field = &Recipe::view_steps, .group = "Preprocessing",
       .help = "With several views, the preprocessing that only one of them gets, as in rna:normalize=total:log,protein:center"},
      {.name = "components", .field = &Recipe::components, .group = "Preprocessing",
       .help = "Cluster this many principal components in place of the features (default: none for a dense table; 50 for a sparse matrix, or 100 if it holds documents)",
       .min = 1, .max = 1000,
       .in_distances = true},
      {.name = "outliers", .field = &Recipe::outliers, .group = "Preprocessing",
       .help = "Give no cluster to rows that lie apart from every dense group, and give each row an outlier score"},
      {.name = "as_is", .field = &Recipe::as_is, .group = "Preprocessing",
       .help = "Take the table as it stands, and decline every step that its contents call for, such as reading 999 "
               "as missing. The presets of the papers imply it",
       .in_distances = true},

      {.name = "members", .field = &Recipe::members, .group = "Ensemble",
       .help = "How many clusterings are combined. They are called the members of the ensemble (default {})",
       .min = 1, .max = Ensemble::kMostMembers},
      {.name = "base", .field = &Recipe::base, .group = "Ensemble",
       .help = "The clustering algorithms that the members use",
       .choices = base_names},
      {.name = "heuristics", .field = &Recipe::heuristics, .group = "Ensemble",
       .help = "What makes the members differ",
       .choices = heuristic_choices},
      {.name = "member_k", .field = &Recipe::member_k, .group = "Ensemble",
       .help = "A member's number of clusters, without random-k (default {})",
       .min = 1, .max = 20'000,
       .condition = {message("{} without 'random-k'", option("heuristics")),
                     has_fixed_size_members}},
      {.name = "random_k", .field = &Recipe::random_k, .group = "Ensemble",
       .help = "The range that random-k draws a member's number of clusters from (default {})",
       .min = 1, .max = 20'000, .condition = with_heuristic<kRandomK>()},
      {.name = "max_rounds", .field = &Recipe::max_rounds, .group = "Ensemble",
       .help = "The most iterations of k-means or of a mixture model (default {})",
       .min = 1},
      {.name = "weak_rounds", .field = &Recipe::weak_rounds, .group = "Ensemble",
       .help = "The iterations after which a weak member stops (default {})",
       .min = 1, .condition = with_heuristic<kWeak>()},
      {.name = "projection_size", .field = &Recipe::projection_size, .group = "Ensemble",
       .help = "The dimensions of a random projection (default: as many as the correlation matrix has eigenvalues above 1)",
       .min = 1, .max = 10'000, .condition = with_heuristic<kProjection>()},
      {.name = "item_share", .field = &Recipe::item_share, .group = "Ensemble",
       .help = "The share of the rows in a subsample (default {}; elsewhere each member draws its own)",
       .min = kSomeShare, .max = 1, .condition = with_subsamples()},
      {.name = "unsampled", .field = &Recipe::unsampled, .group = "Ensemble",
       .help = "How a member labels the rows outside its subsample",
       .choices = [] { return Names{"nearest", "missing"}; }, .condition = with_rows_left_out()},
      {.name = "feature_share", .field = &Recipe::feature_share, .group = "Ensemble",
       .help = "The chance that a member keeps a feature (default {})",
       .min = kSomeShare, .max = 1, .condition = with_feature_subsets()},
      {.name = "noise_share", .field = &Recipe::noise_share, .group = "Ensemble",
       .help = "The chance that noise redraws a label (default {})",
       .max = 1, .condition = with_heuristic<kNoise>()},
      {.name = "hybrid_share", .field = &Recipe::hybrid_share, .group = "Ensemble",
       .help = "The chance that a hybrid member keeps each other heuristic (default {})",
       .max = 1, .condition = with_heuristic<kHybrid>()},
      {.name = "resampling", .field = &Recipe::resampling, .group = "Ensemble",
       .help = "Fit members to rows drawn with replacement; adaptive draws favour the rows that earlier members disagree on",
       .choices = [] { return Names{"bootstrap", "adaptive"}; },
       .condition = {message("a preset whose members differ by {}, such as hadjitodorov", option("heuristics")),
                     [](const Recipe& r) { return r.heuristics.has_value(); }}},
      {.name = "item_chances", .field = &Recipe::item_chances, .group = "Ensemble",
       .help = "For each row, its relative chance of being drawn into a subsample",
       .condition = {message("{}", option("preset", "monti")),
                     [](const Recipe& r) { return preset_takes(r, "item_chances"); }}},
      {.name = "feature_chances", .field = &Recipe::feature_chances, .group = "Ensemble",
       .help = "For each feature, its relative chance of being drawn into a subsample",
       .condition = {message("{} and a {} below 1", option("preset", "monti"), option("feature_share")),
                     [](const Recipe& r) { return preset_takes(r, "feature_chances") && r.feature_share.value_or(1) < 1; }}},

      {.name = "consensus", .field = &Recipe::consensus, .group = "Consensus",
       .help = "How the clusterings are combined. The consensus functions are",
       .choices = [] { return names_of(consensus_functions()); }, .in_combine = true},
      {.name = "restarts", .field = &Recipe::restarts, .group = "Consensus",
       .help = "Starts of the consensus function, of which the best is kept (default {})",
       .min = 1, .max = 1000, .in_combine = true},
      {.name = "min_cluster_size", .field = &Recipe::min_cluster_size, .group = "Consensus",
       .help = "The smallest cluster allowed: a number of objects, or a percentage such as 5%. Smaller ones are dissolved into the others",
       .min = 1, .in_combine = true},

      {.name = "k_rule", .field = &Recipe::k_rule, .group = "Choosing k and checking the answer",
       .help = "How k is chosen from a range",
       .choices = [] { return names_of(k_rules()); }, .condition = with_range_of_k(), .in_combine = true},
      {.name = "null_tables", .field = &Recipe::null_tables, .group = "Choosing k and checking the answer",
       .help = "How many random tables without clusters the data are compared with, to test whether there are clusters at all (default {}). 0 skips the test",
       .max = 10'000},
      {.name = "stability", .field = &Recipe::stability, .group = "Choosing k and checking the answer",
       .help = "Repeat the whole run on this many subsamples, and say how stable each cluster, each row and k are",
       .max = 10'000},
      {.name = "index_on", .field = &Recipe::index_on, .group = "Choosing k and checking the answer",
       .help = "The distances on which an index for k is computed: those in the data, 1 minus the consensus matrix, or those between that matrix's rows",
       .choices = [] { return Names{"data", "consensus", "rows"}; },
       .condition = {message("a range of k, and {}, baker-hubert, hubert-levin or vote", option("k_rule", "silhouette")),
                     chooses_by_index},
       .in_combine = true},

      {.name = "distance", .field = &Recipe::distance, .group = "Distance",
       .help = "The distance (default: by the columns' types). The choices are",
       .choices = distance_names,
       .condition = {message("a {} that works on distances: {}", option("base"), listed(distance_base_names(), "or")),
                     uses_distance},
       .in_distances = true},
      {.name = "gamma", .field = &Recipe::gamma, .group = "Distance",
       .help = "Ichino and Yaguchi's balance between the inner (0) and the mean (0.5) distance of two values (default {})",
       .max = 0.5,
       .condition = {message("a {} that takes it, such as ichino-yaguchi", option("distance")),
                     distance_takes<DistanceKind::kGamma>},
       .in_distances = true},
      {.name = "order", .field = &Recipe::order, .group = "Distance",
       .help = "The power in which the features' terms are added (default {})",
       .min = 1, .max = 50,
       .condition = {message("a {} that takes it, such as minkowski or ichino-yaguchi", option("distance")),
                     distance_takes_order},
       .in_distances = true},
      {.name = "similarity", .field = &Recipe::similarity, .group = "Distance",
       .help = "How de-carvalho-1 and de-carvalho-applicable compare two values (default {})",
       .choices = similarity_names,
       .condition = {message("{} or de-carvalho-applicable", option("distance", "de-carvalho-1")),
                     distance_takes<DistanceKind::kSimilarity>},
       .in_distances = true},
      {.name = "feature_weights", .field = &Recipe::feature_weights, .group = "Distance",
       .help = "A weight for each feature in order, or for some by name, as in age=2,height=0.5 (default: all 1)",
       .max = 1e100,
       .condition = {message("the preset segments, or auto without {}; or {}, ichino-yaguchi-mean or de-carvalho-1", option("heuristics"),
                             option("distance", "gower")),
                     takes_feature_weights},
       .in_distances = true},

      {.name = "relevance", .field = &Recipe::relevance, .group = "Several matrices",
       .help = "The matrices' weights: learned for each cluster, learned for all, or equal (default {})",
       .choices = [] { return Names{"local", "global", "none"}; }, .condition = with_several_matrices()},
      {.name = "groups", .field = &Recipe::groups, .group = "Several matrices",
       .help = "Features that share a matrix, as in size=length+width,genes=gene_* (default: each has its own)",
       .condition = with_several_matrices()},
      {.name = "prototype_size", .field = &Recipe::prototype_size, .group = "Several matrices",
       .help = "The number of objects that stand for a cluster (default {})",
       .min = 1, .max = 1000, .condition = with_several_matrices()},
  };
  // clang-format on
  return fields;
}

}  // namespace coterie
