#include "coterie/methods/heuristic_defaults.h"

#include <algorithm>
#include <iterator>

#include "coterie/base/message.h"
#include "coterie/methods/preset.h"

namespace coterie {
namespace {

/// Drops the default heuristics that clash with the recipe's `resampling`, and throws if the recipe names one.
void make_room_for_resampling(Recipe& recipe, HeuristicDefaults& defaults, Remarks& remarks) {
  if (!recipe.resampling) return;
  const OptionRef resampling = option("resampling", *recipe.resampling);
  const auto leave_out = [&](const std::string& heuristic, std::string_view reason) {
    if (recipe.heuristics && std::ranges::count(*recipe.heuristics, heuristic) > 0) {
      throw InputError("options_conflict", message("{} {}, so '{}' cannot be among the {}", resampling, reason,
                                                   heuristic, option("heuristics")));
    }
    if (!recipe.heuristics && std::erase(defaults.heuristics, heuristic) > 0) {
      remarks.note("heuristic_left_out",
                   message("{} {}, so the preset's heuristic {} is left out.", resampling, reason, heuristic));
    }
  };
  leave_out("subsample", "draws the members' rows");
  if (recipe.resampling != "adaptive") return;
  leave_out("random-k", "needs members of one size");
  set_default(recipe.member_k, recipe.k->most);
}

/// Replaces default clusterers on features if the table has only dissimilarities, or the recipe names a distance.
void prefer_distance_bases(const Recipe& recipe, HeuristicDefaults& defaults, const Table& table, Remarks& remarks) {
  const bool only_distances = table.columns.empty();
  if (recipe.base || !(only_distances || recipe.distance)) return;
  if (std::ranges::all_of(defaults.base, is_distance_base)) return;
  const std::string replaced = join(defaults.base);
  defaults.base = {"pam", "average", "ward"};
  const Message cause = only_distances ? Message("ready-made dissimilarities") : message("{}", option("distance"));
  remarks.note("bases_replaced", message("The preset's members ({}) cannot use {}, so they are {} instead.", replaced,
                                         cause, join(defaults.base)));
}

/// Drops the default heuristics that no member can follow, and warns of any that the recipe names.
void drop_idle_heuristics(const Recipe& recipe, HeuristicDefaults& defaults, const Table& table, Remarks& remarks) {
  if (!std::ranges::all_of(recipe.base.value_or(defaults.base), is_distance_base)) return;
  const auto is_idle = [&](const std::string& name) {
    return name == "weak" || name == "projection" || (name == "features" && table.columns.empty());
  };
  std::vector<std::string> idle;
  std::ranges::copy_if(recipe.heuristics.value_or(defaults.heuristics), std::back_inserter(idle), is_idle);
  std::erase_if(defaults.heuristics, is_idle);
  if (idle.empty()) return;
  if (recipe.heuristics) {
    remarks.warn("heuristic_without_effect",
                 message("These heuristics do nothing to members on distances: {}.", join(idle)));
  } else {
    remarks.note("heuristic_left_out",
                 message("Members on distances cannot follow these heuristics of the preset: {}.", join(idle)));
  }
}

}  // namespace

void complete_heuristic_ensemble(Recipe& recipe, HeuristicDefaults defaults, const Table& table, Remarks& remarks) {
  make_room_for_resampling(recipe, defaults, remarks);
  if (recipe.member_k && !recipe.random_k && !recipe.heuristics && std::erase(defaults.heuristics, "random-k") > 0) {
    remarks.note(
        "heuristic_left_out",
        message("{} fixes the members' size, so the preset's heuristic random-k is left out.", option("member_k")));
  }
  prefer_distance_bases(recipe, defaults, table, remarks);
  drop_idle_heuristics(recipe, defaults, table, remarks);

  set_default_scale(recipe, defaults.scale);
  set_default(recipe.members, defaults.members);
  set_default(recipe.base, defaults.base);
  recipe.heuristics = heuristic_names(heuristics_named(recipe.heuristics.value_or(defaults.heuristics)));

  const Heuristics usual;
  const int k = recipe.k->most;
  set_default(recipe.member_k, k >= usual.member_k ? 2 * k : usual.member_k);
  set_default(recipe.random_k, k > defaults.random_k.most ? KRange(k / 2, 2 * k) : defaults.random_k);
  set_default(recipe.max_rounds, usual.max_rounds);
  set_default(recipe.weak_rounds, usual.weak_rounds);
  set_default(recipe.unsampled, usual.label_unsampled ? "nearest" : "missing");
  set_default(recipe.feature_share, usual.feature_share);
  set_default(recipe.noise_share, usual.noise_share);
  set_default(recipe.hybrid_share, usual.hybrid_share);
}

}  // namespace coterie
