// The ensemble of Pełka (2012) for symbolic data: single linkage, average linkage and PAM on the Ichino-Yaguchi
// distance, each with 2 to 15 clusters. The rows of the co-association matrix are then clustered as data, by
// average linkage, and k is the one that lives longest in that tree.

#include "coterie/base/works.h"
#include "coterie/methods/heuristic_defaults.h"
#include "coterie/methods/heuristic_ensemble.h"
#include "coterie/methods/preset.h"

namespace coterie {
namespace {

void complete_pelka(Recipe& recipe, const Table& table, Remarks& remarks) {
  complete_heuristic_ensemble(recipe,
                              {.scale = "none",
                               .members = 200,
                               .base = {"single", "average", "pam"},
                               .heuristics = {"random-k"},
                               .random_k = {2, 15}},
                              table, remarks);
  set_default(recipe.consensus, "rows-average");
  set_default(recipe.index_on, "rows");
  if (table.dissimilarities.empty()) set_default(recipe.distance, {"ichino-yaguchi"});
}

std::shared_ptr<const Method> pelka_method(const Recipe& recipe) {
  return heuristic_ensemble(recipe, {"Following the ensemble approach for symbolic data", {&works::kPelka2012}});
}

}  // namespace

Preset pelka_preset() {
  return {.name = "pelka", .complete = complete_pelka, .method = pelka_method, .default_k = {2, 15}};
}

}  // namespace coterie
