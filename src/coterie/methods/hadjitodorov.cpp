// The advice of Hadjitodorov and Kuncheva (2007): 120 k-means members on standardised features, with the five
// heuristics that their search chose most often, combined by k-means on the rows of the co-association matrix.

#include "coterie/config/recipe_fields.h"
#include "coterie/methods/generation.h"

namespace coterie {
namespace {

void complete_hadjitodorov(Recipe& recipe, const Table& table, Remarks& remarks) {
  complete_members(recipe,
                   {.scale = "standard",
                    .members = 120,
                    .base = {{"kmeans"}},
                    .heuristics = {{"subsample", "weak", "projection", "features", "random-k"}}},
                   table, remarks);
  fill_blanks(recipe, {.consensus = "rows-kmeans", .k_rule = "lifetime"});
}

}  // namespace

constexpr Preset kHadjitodorov{"hadjitodorov", complete_hadjitodorov, growth_by_heuristics, propose_by_consensus};

}  // namespace coterie
