#include "coterie/methods/generation.h"

#include <algorithm>

#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/ensemble/distance_bases.h"
#include "coterie/ensemble/projection_size.h"
#include "coterie/methods/distance_setup.h"
#include "coterie/methods/resampling.h"

namespace coterie {
namespace {

Heuristics heuristics_of(const Recipe& recipe, const Objects& objects) {
  Heuristics heuristics{.selected = heuristics_named(*recipe.heuristics)};
  const auto take = [](auto& number, const auto& field) { number = field.value_or(number); };
  take(heuristics.member_k, recipe.member_k);
  take(heuristics.random_k, recipe.random_k);
  take(heuristics.max_rounds, recipe.max_rounds);
  take(heuristics.weak_rounds, recipe.weak_rounds);
  take(heuristics.item_share, recipe.item_share);
  take(heuristics.feature_share, recipe.feature_share);
  take(heuristics.noise_share, recipe.noise_share);
  take(heuristics.hybrid_share, recipe.hybrid_share);
  heuristics.label_unsampled = recipe.unsampled != "missing";
  if (heuristics.selected[kProjection] && !std::ranges::all_of(*recipe.base, is_distance_base)) {
    heuristics.projection_size = recipe.projection_size ? *recipe.projection_size : kaiser_dimensions(objects);
  }
  return heuristics;
}

/// Where only distances are to be had, or a distance is asked for, members on features give way.
void prefer_distance_bases(const Recipe& recipe, Recipe& preset, const Table& table, Remarks& remarks) {
  const bool only_distances = table.columns.empty();
  if (recipe.base || !(only_distances || recipe.distance)) return;
  if (std::ranges::all_of(*preset.base, is_distance_base)) return;
  const std::string given_up = join(*preset.base);
  preset.base = {"pam", "average", "ward"};
  remarks.note(format_text("The preset's members ({}) cannot use {}, so they are {} instead.", given_up,
                           only_distances ? "ready-made dissimilarities" : "--distance", join(*preset.base)));
}

/// Takes from the preset's heuristics those that no member can follow, and warns of any that the recipe names.
void drop_idle_heuristics(const Recipe& recipe, Recipe& preset, const Table& table, Remarks& remarks) {
  if (!std::ranges::all_of(recipe.base.value_or(*preset.base), is_distance_base)) return;
  const auto is_idle = [&](const std::string& name) {
    return name == "weak" || name == "projection" || (name == "features" && table.columns.empty());
  };
  std::vector<std::string> idle;
  std::ranges::copy_if(recipe.heuristics.value_or(*preset.heuristics), std::back_inserter(idle), is_idle);
  std::erase_if(*preset.heuristics, is_idle);
  if (idle.empty()) return;
  if (recipe.heuristics) {
    return remarks.warn(format_text("These heuristics do nothing to members on distances: {}.", join(idle)));
  }
  remarks.note(format_text("Members on distances cannot follow these heuristics of the preset: {}.", join(idle)));
}

}  // namespace

std::vector<std::string> base_names() {
  std::vector<std::string> names = names_of(feature_bases());
  std::ranges::copy(names_of(distance_bases()), std::back_inserter(names));
  return names;
}

void check_bases(const Recipe& recipe, const Table& table) {
  const auto on_features = std::ranges::find_if_not(*recipe.base, is_distance_base);
  if (!table.columns.empty() || on_features == recipe.base->end()) return;
  refuse("--base {} needs features, and there are only dissimilarities; choose from {}", *on_features,
         join(names_of(distance_bases())));
}

void refuse_parts(const Recipe& recipe, const std::vector<std::string_view>& fields) {
  for (const std::string_view name : fields) {
    const RecipeField& field = named(recipe_fields(), name, "option");
    if (field.is_set(recipe)) refuse("{} does not apply to --preset {}", field.flag(), *recipe.preset);
  }
}

void complete_members(Recipe& recipe, Recipe preset, const Table& table, Remarks& remarks) {
  make_room_for_resampling(recipe, preset, remarks);
  if (recipe.member_k && !recipe.random_k && !recipe.heuristics && std::erase(*preset.heuristics, "random-k") > 0) {
    remarks.note("--member-k fixes the members' size, so the preset's heuristic random-k is left out.");
  }
  prefer_distance_bases(recipe, preset, table, remarks);
  drop_idle_heuristics(recipe, preset, table, remarks);
  const Heuristics usual;
  fill_blanks(preset, {.member_k = usual.member_k,
                       .random_k = usual.random_k,
                       .max_rounds = usual.max_rounds,
                       .weak_rounds = usual.weak_rounds,
                       .unsampled = "nearest",
                       .feature_share = usual.feature_share,
                       .noise_share = usual.noise_share,
                       .hybrid_share = usual.hybrid_share});
  const int k = recipe.k->most;
  if (k >= *preset.member_k) preset.member_k = 2 * k;
  if (k > preset.random_k->most) preset.random_k = {k / 2, 2 * k};
  if (recipe.scale == "auto") recipe.scale.reset();
  fill_blanks(recipe, preset);
  recipe.heuristics =
      heuristic_names(heuristics_named(recipe.heuristics->empty() ? heuristic_names({}) : *recipe.heuristics));
  check_bases(recipe, table);
}

MemberGrower member_grower(const Recipe& recipe, const Objects& objects, int most_k, Remarks& remarks) {
  std::optional<DistanceMembers> on_distances;
  if (std::ranges::any_of(*recipe.base, is_distance_base)) {
    on_distances.emplace(space_of(recipe, objects, remarks), most_k, Random(*recipe.seed).branch("exemplars"));
    const HeuristicSet used = recipe.heuristics ? heuristics_named(*recipe.heuristics) : HeuristicSet();
    const bool differ = used[kSubsample] || used[kFeatures] || recipe.resampling;
    if (const Index size = differ ? on_distances->own_size() : on_distances->shared_size(); size < objects.size()) {
      remarks.note(
          format_text("Members on distances were fitted to samples of up to {} of the {} objects; each other object "
                      "got the label of the nearest medoid or, under a linkage, sampled object.",
                      used[kHybrid] ? on_distances->shared_size() : size, objects.size()));
    }
  }
  return [&objects, on_distances](std::string_view base, const MemberPlan& plan, Random& random) {
    if (is_distance_base(base)) return on_distances->grow(named(distance_bases(), base, "base"), plan, random);
    return grow_on_features(named(feature_bases(), base, "base"), plan, objects, random);
  };
}

Growth growth_by_heuristics(const Recipe& recipe, const Objects& objects, Remarks& remarks) {
  const Heuristics heuristics = heuristics_of(recipe, objects);
  const int most_k = std::max(heuristics.member_k, heuristics.random_k.most);
  const auto grow_member = [&, heuristics, grow = member_grower(recipe, objects, most_k, remarks)](
                               Index job, std::vector<Index> rows) {
    Random random = Random(*recipe.seed).branch("member", job);
    const std::string& base = (*recipe.base)[random.below(std::ssize(*recipe.base))];
    MemberPlan plan = draw_plan(heuristics, objects, random);
    if (!rows.empty()) plan.rows = std::move(rows);
    return grow(base, plan, random);
  };
  return resampled_growth(recipe, objects.size(), grow_member);
}

std::vector<Labeling> grow(const Growth& growth, Index first_job, Index last_job) {
  std::vector<std::vector<Labeling>> grown(last_job - first_job);
  parallel_for("members", std::ssize(grown), [&](Index i) { grown[i] = growth.grow(first_job + i); });
  std::vector<Labeling> members;
  members.reserve(grown.size());
  for (std::vector<Labeling>& job : grown) std::move(job.begin(), job.end(), std::back_inserter(members));
  return members;
}

}  // namespace coterie
