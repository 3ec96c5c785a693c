// The advice of Hadjitodorov and Kuncheva (2007): 120 k-means members on standardised features, with the five
// heuristics that their search chose most often, combined by k-means on the rows of the co-association matrix.

#include "coterie/base/works.h"
#include "coterie/methods/heuristic_defaults.h"
#include "coterie/methods/heuristic_ensemble.h"
#include "coterie/methods/preset.h"

namespace coterie {
namespace {

void complete_hadjitodorov(Recipe& recipe, const Table& table, Remarks& remarks) {
  complete_heuristic_ensemble(recipe,
                              {.scale = "standard",
                               .members = 120,
                               .base = {"kmeans"},
                               .heuristics = {"subsample", "weak", "projection", "features", "random-k"}},
                              table, remarks);
  set_default(recipe.consensus, "rows-kmeans");
}

std::shared_ptr<const Method> hadjitodorov_method(const Recipe& recipe) {
  return heuristic_ensemble(recipe, {"Using diversifying heuristics", {&works::kHadjitodorovKuncheva2007}});
}

}  // namespace

Preset hadjitodorov_preset() { return {"hadjitodorov", complete_hadjitodorov, hadjitodorov_method}; }

}  // namespace coterie
