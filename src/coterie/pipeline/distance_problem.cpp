#include "coterie/pipeline/distance_problem.h"

#include <utility>

#include "coterie/base/message.h"
#include "coterie/config/resolve.h"
#include "coterie/config/transforms.h"
#include "coterie/methods/distance_setup.h"
#include "coterie/methods/preset.h"
#include "coterie/pipeline/prepare.h"

namespace coterie {

Distances prepare_distances(const Table& table, Recipe& recipe, Remarks& remarks) {
  check_values(recipe);
  for (const RecipeField& field : recipe_fields()) {
    if (field.is_set(recipe) && !field.in_distances)
      throw InputError("option_without_effect", message("{} does not apply to distances", option(field.name)));
  }
  if (table.features() == 0) throw InputError("no_features", "distances need features, and the table has none");
  check_shape(table);
  // Distances are those of the table as it is given.
  const std::optional<bool> as_is = std::exchange(recipe.as_is, true);
  complete_transforms(recipe, table, remarks);
  Table prepared = chain_of(recipe).fit(table, remarks);
  recipe.as_is = as_is;
  if (prepared.columns.empty()) throw InputError("no_features", "every feature of the table is empty");
  if (recipe.distance && recipe.distance->size() > 1)
    throw InputError("options_conflict", message("distances takes one {} at a time", option("distance")));
  const Recipe request = recipe;
  complete_distance(recipe, prepared);
  drop_unused(recipe, request);
  set_default_scale(recipe, "none");
  if (const Scale scale = scale_of(recipe); scale != Scale::none)
    prepared = Encoding::fit(prepared, scale).scaled(prepared);
  const DistancePlan plan = distance_plan(recipe);
  const Metric metric = fitted_metric(plan, plan.metrics.at(0), prepared);
  metric.check_pairs(prepared, remarks);
  return {metric, {prepared}};
}

}  // namespace coterie
