#pragma once

#include <string>

#include "coterie/base/run_options.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/ensemble/ensemble.h"
#include "coterie/plan/plan.h"

namespace coterie {

// From a request to a plan, in two steps. The request's empty fields are filled, which needs the table and gives the
// complete recipe that a result records. `plan_of` then looks its names up, which needs no table, so a shard, a worker
// or a report comes to the same plan from the recipe alone.

/// The plan for clustering a preprocessed table. The request has passed `check_values`. Throws InputError if its
/// options contradict each other or the table.
[[nodiscard]] Plan resolve(const Recipe& request, const Table& table, const RunOptions& options, Remarks& remarks);

/// The plan for combining members that were made elsewhere.
[[nodiscard]] Plan resolve(const Recipe& request, const Ensemble& members);

/// The plan of a complete recipe.
[[nodiscard]] Plan plan_of(const Recipe& recipe, const RunOptions& options = {});

/// The request with its preset's defaults and the shared ones, including fields that have no effect in it.
[[nodiscard]] Recipe with_defaults(Recipe request, const Table& table, Remarks& remarks);

/// The same for members that were made elsewhere.
[[nodiscard]] Recipe with_combine_defaults(Recipe request);

/// Fills in the distance and its numbers, if the recipe takes distances on the table.
void complete_distance(Recipe& recipe, const Table& table);

// Parts of a plan that are also needed without one.

[[nodiscard]] DistancePlan distance_plan(const Recipe& recipe);

/// The scale that the recipe asks for. That of the encoding is none under `components`, which take the other first.
[[nodiscard]] Scale requested_scale(const Recipe& recipe);
[[nodiscard]] Scale scale_of(const Recipe& recipe);

/// A range of k cut to what `objects` allow, of which `distinct` differ. Throws InputError if nothing is left.
[[nodiscard]] KRange feasible_k(KRange k, Index objects, Index distinct, std::string_view noun);

}  // namespace coterie
