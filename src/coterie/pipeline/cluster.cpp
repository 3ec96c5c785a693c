#include "coterie/pipeline/cluster.h"

#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/ensemble/distinct.h"
#include "coterie/pipeline/solve.h"
#include "coterie/select_k/k_rules.h"

namespace coterie {

Result cluster(const Table& table, const Recipe& recipe, const RunOptions& options) {
  const RunScope scope(options);
  return solve(table, prepare(table, recipe));
}

Result combine(const Ensemble& members, const Recipe& recipe, const RunOptions& options) {
  const RunScope scope(options);
  check_values(recipe);
  for (const RecipeField& field : recipe_fields()) {
    if (field.is_set(recipe) && !field.in_combine) {
      refuse("{} does not apply to members that are already made", field.flag());
    }
  }
  if (members.size() == 0) refuse("there is nothing to combine: no member labels any object");
  Recipe complete = recipe;
  fill_blanks(complete, {.k = {{2, 10}}, .seed = 0, .consensus = "average", .restarts = 10, .k_rule = "lifetime"});
  drop_unused(complete, recipe);
  if (complete.k_rule && named(k_rules(), *complete.k_rule, "rule for k").needs_objects) {
    refuse("--k-rule {} needs the data, and only labels were given", *complete.k_rule);
  }
  complete.k = feasible_k(*complete.k, members.objects(), std::ssize(distinct_rows(members).firsts), "label row");
  drop_unused(complete, {});
  return solve(members, complete, {});
}

}  // namespace coterie
