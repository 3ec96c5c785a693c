#include "coterie/config/resolve.h"

#include <algorithm>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/config/conditions.h"
#include "coterie/config/feature_weights.h"
#include "coterie/config/transforms.h"
#include "coterie/consensus/consensus.h"
#include "coterie/ensemble/base_clusterer.h"
#include "coterie/ensemble/distinct.h"
#include "coterie/methods/multi_view.h"
#include "coterie/methods/preset.h"
#include "coterie/select_k/k_rules.h"
#include "coterie/select_k/reproducibility.h"

namespace coterie {
namespace {

/// A member with more clusters than this is mostly single objects.
constexpr int kMaxDefaultK = 300;

const KRule& rule_named(std::string_view name) { return named(k_rules(), name, "rule for k"); }

IndexOn index_on_of(const Recipe& recipe) {
  if (recipe.index_on == "data") return IndexOn::data;
  return recipe.index_on == "rows" ? IndexOn::rows : IndexOn::consensus;
}

/// The defaults that hold unless a preset has its own.
void set_shared_defaults(Recipe& recipe) {
  set_default(recipe.seed, Plan().seed);
  set_default(recipe.restarts, ConsensusOptions().restarts);
  set_default(recipe.k_rule, "lifetime");
}

std::shared_ptr<const Method> method_of(const Recipe& recipe) {
  if (!recipe.preset) return given_members_method();
  std::shared_ptr<const Method> method = preset_of(recipe).method(recipe);
  if (!recipe.view_steps) return method;
  std::vector<ViewSetting> views;
  for (const ChainBranch& branch : chain_of(recipe).branches) {
    const auto* components = branch.find<Components>();
    views.push_back({branch.view, components != nullptr ? std::optional(components->count) : std::nullopt});
  }
  return multi_view(std::move(method), std::move(views));
}

KRange requested_k(const Recipe& request, const Table& table) {
  const Preset& preset = preset_of(request);
  return request.k.value_or(preset.default_k_for != nullptr ? preset.default_k_for(request, table) : preset.default_k);
}

/// The fields of a request that must take effect. The options for choosing k need not, if it is only the table that
/// leaves no choice.
Recipe binding_fields(Recipe request, bool table_fixes_k) {
  if (table_fixes_k) {
    request.k_rule.reset();
    request.index_on.reset();
  }
  return request;
}

/// Every complete recipe records `restarts` and `max_rounds`, and must be a valid request. So where nothing starts at
/// random or iterates, the value that is `usual` there passes, and any other is refused.
void refuse_idle_limits(const Recipe& recipe, const Recipe& usual) {
  const bool starts_at_random =
      recipe.consensus ? named(consensus_functions(), *recipe.consensus, "consensus function").starts_at_random
                       : preset_of(recipe).restarts_are_members;
  if (!starts_at_random && recipe.restarts != usual.restarts) {
    throw InputError("option_without_effect", message("{} needs a {} that starts at random, such as hbgf",
                                                      option("restarts"), option("consensus")));
  }
  if (recipe.base && std::ranges::all_of(*recipe.base, is_distance_base) && recipe.max_rounds != usual.max_rounds) {
    throw InputError("option_without_effect",
                     message("{} needs a {} that iterates, such as kmeans", option("max_rounds"), option("base")));
  }
}

Recipe without_limits(Recipe recipe) {
  recipe.restarts.reset();
  recipe.max_rounds.reset();
  return recipe;
}

void check_k_selection(const Plan& plan, const Table& table, std::string_view preset) {
  if (!plan.k_selection) return;
  const KRule& rule = *plan.k_selection->rule;
  if (!plan.consensus && rule.name != kReproducibility &&
      !(rule.is_index && plan.k_selection->index_on == IndexOn::data)) {
    throw InputError("options_conflict",
                     message("{} forms no consensus, so its {} is silhouette, baker-hubert, hubert-levin or vote, with "
                             "{}; or reproducibility",
                             option("preset", preset), option("k_rule"), option("index_on", "data")));
  }
  if (rule.check != nullptr) rule.check(plan, table);
}

}  // namespace

Plan resolve(const Recipe& request, const Table& table, const RunOptions& options, Remarks& remarks) {
  const Preset& preset = preset_of(request);
  for (const std::string_view name : preset.refused_options) {
    if (named(recipe_fields(), name, "option").is_set(request))
      throw InputError("option_without_effect",
                       message("{} does not apply to {}", option(name), option("preset", preset.name)));
  }
  Recipe recipe = with_defaults(request, table, remarks);
  drop_unused(recipe, binding_fields(request, recipe.k->is_single() && !requested_k(request, table).is_single()));
  Remarks repeated;
  if (request.restarts || request.max_rounds)
    refuse_idle_limits(recipe, with_defaults(without_limits(request), table, repeated));
  Plan plan = plan_of(recipe, options);
  plan.method->check(plan, table);
  check_k_selection(plan, table, preset.name);
  return plan;
}

Plan resolve(const Recipe& request, const Ensemble& members) {
  check_values(request);
  for (const RecipeField& field : recipe_fields()) {
    if (field.is_set(request) && !field.in_combine)
      throw InputError("option_without_effect",
                       message("{} does not apply to clusterings that are already made", option(field.name)));
  }
  if (members.size() == 0)
    throw InputError("no_members", "there is nothing to combine: no clustering labels any object");
  Recipe recipe = with_combine_defaults(request);
  // The range must reach as many clusters as the members themselves have.
  for (const Labeling& member : members)
    recipe.k->most = std::max(recipe.k->most, request.k ? 0 : std::min(member.k(), kMaxDefaultK));
  drop_unused(recipe, request);
  refuse_idle_limits(recipe, with_combine_defaults(without_limits(request)));
  if (recipe.k_rule && rule_named(*recipe.k_rule).needs_objects)
    throw InputError("needs_data",
                     message("{} needs the data, and only labels were given", option("k_rule", *recipe.k_rule)));
  recipe.k = feasible_k(*recipe.k, members.objects(), std::ssize(distinct_rows(members).firsts), "label row");
  drop_unused(recipe, {});
  if (recipe.index_on == "data")
    throw InputError("needs_data",
                     message("{} needs the data, and only labels were given", option("index_on", "data")));
  return plan_of(recipe);
}

Plan plan_of(const Recipe& recipe, const RunOptions& options) {
  Plan plan{.k = required(recipe.k),
            .seed = required(recipe.seed),
            .reduction = recipe.components,
            .scale = scale_of(recipe),
            .members_choose_scale = recipe.scale == "auto",
            .distance = distance_plan(recipe),
            .method = method_of(recipe),
            .members = recipe.preset ? required(recipe.members) : 0,
            .min_cluster_size = recipe.min_cluster_size.value_or(0),
            .min_cluster_share = recipe.min_cluster_share.value_or(0),
            .null_tables = recipe.null_tables.value_or(0),
            .stability_runs = recipe.stability.value_or(0),
            .clusterer = options.clusterer,
            .executor = options.executor,
            .source = recipe};
  plan.outliers = recipe.outliers.value_or(false);
  if (recipe.consensus) {
    plan.consensus = {&named(consensus_functions(), *recipe.consensus, "consensus function"),
                      required(recipe.restarts)};
  }
  if (!plan.k.is_single()) {
    plan.k_selection = {&rule_named(required(recipe.k_rule)), index_on_of(recipe), recipe.null_tables.value_or(0)};
  }
  return plan;
}

Recipe with_defaults(Recipe request, const Table& table, Remarks& remarks) {
  const Preset& preset = preset_of(request);
  const KRange k = requested_k(request, table);
  request.preset = preset.name;
  request.k = feasible_k(k, table.rows(), distinct_objects(table, k.most), "row");
  if (!takes_as_is(request)) request.as_is = false;
  preset.complete(request, table, remarks);
  set_shared_defaults(request);
  set_default(request.null_tables, rule_named(*request.k_rule).default_null_tables);
  if (chooses_by_index(request)) set_default(request.index_on, "data");
  complete_distance(request, table);
  return request;
}

Recipe with_combine_defaults(Recipe request) {
  set_default(request.k, Preset().default_k);
  set_default(request.consensus, "average");
  set_shared_defaults(request);
  return request;
}

void complete_distance(Recipe& recipe, const Table& table) {
  put_weights_in_order(recipe, table);
  if (!table.dissimilarities.empty()) {
    if (recipe.distance)
      throw InputError("option_without_effect",
                       message("{} does not apply to ready-made dissimilarities", option("distance")));
    if (recipe.groups)
      throw InputError("option_without_effect",
                       message("{} does not apply to ready-made dissimilarities", option("groups")));
    return;
  }
  if (!uses_distance(recipe)) return;
  const Metric usual;
  set_default(recipe.distance, {usual_distance(table)});
  set_default(recipe.gamma, usual.gamma);
  set_default(recipe.order, usual.order);
  set_default(recipe.similarity, usual.similarity);
  if (recipe.distance->size() > 1 && !preset_of(recipe).takes_several_matrices)
    throw InputError("options_conflict", message("several distances at once need {}", option("preset", "de-carvalho")));
}

DistancePlan distance_plan(const Recipe& recipe) {
  DistancePlan plan{.feature_weights = recipe.feature_weights.value_or(std::vector<double>()),
                    .groups = recipe.groups.value_or(std::vector<std::string>())};
  for (const std::string& name : recipe.distance.value_or(std::vector<std::string>())) {
    Metric& metric = plan.metrics.emplace_back(Metric{name});
    metric.gamma = recipe.gamma.value_or(metric.gamma);
    metric.order = recipe.order.value_or(metric.order);
    metric.similarity = recipe.similarity.value_or(metric.similarity);
  }
  // Several distances and no groups give a matrix for each distance, on all the features.
  plan.by_group = preset_of(recipe).takes_several_matrices && (!plan.groups.empty() || plan.metrics.size() == 1);
  return plan;
}

Scale requested_scale(const Recipe& recipe) {
  if (recipe.scale.value_or("none") == "none") return Scale::none;
  return recipe.scale == "range" ? Scale::range : Scale::standard;
}

Scale scale_of(const Recipe& recipe) { return recipe.components ? Scale::none : requested_scale(recipe); }

KRange feasible_k(KRange k, Index objects, Index distinct, std::string_view noun) {
  if (k.least > distinct) {
    throw InputError("too_few_rows", message("cannot form {} clusters from {}", k.least,
                                             count_of(distinct, format_text("distinct {}", noun))));
  }
  // The rules for k need a cluster of two objects.
  return {k.least, static_cast<int>(std::clamp<Index>(std::min(distinct, objects - 1), k.least, k.most))};
}

}  // namespace coterie
