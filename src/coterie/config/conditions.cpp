#include "coterie/config/conditions.h"

#include <algorithm>

#include "coterie/base/named.h"
#include "coterie/ensemble/base_clusterer.h"
#include "coterie/methods/preset.h"
#include "coterie/select_k/k_rules.h"

namespace coterie {

bool preset_takes(const Recipe& recipe, std::string_view field) {
  return std::ranges::count(preset_of(recipe).own_options, field) > 0;
}

bool chooses_by_index(const Recipe& recipe) {
  const KRule* rule = recipe.k_rule ? find_named(k_rules(), *recipe.k_rule) : nullptr;
  return rule != nullptr && rule->is_index && !(recipe.k && recipe.k->is_single());
}

bool uses_distance(const Recipe& recipe) {
  // While the base clusterers are not yet known, they may turn out to need a distance.
  const bool for_members = recipe.base ? std::ranges::any_of(*recipe.base, is_distance_base)
                                       : std::ranges::count(preset_of(recipe).refused_options, "base") == 0;
  return for_members || preset_of(recipe).always_uses_distance ||
         (chooses_by_index(recipe) && recipe.index_on.value_or("data") == "data");
}

}  // namespace coterie
