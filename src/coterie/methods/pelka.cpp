// The ensemble of Pełka (2012) for symbolic data: single linkage, average linkage and PAM on the Ichino-Yaguchi
// distance, each with 2 to 15 clusters. The rows of the co-association matrix are then clustered as data, by
// average linkage, and k is the one that lives longest in that tree.

#include "coterie/config/recipe_fields.h"
#include "coterie/methods/generation.h"

namespace coterie {
namespace {

void complete_pelka(Recipe& recipe, const Table& table, Remarks& remarks) {
  complete_members(recipe,
                   {.scale = "none",
                    .members = 200,
                    .base = std::vector<std::string>{"single", "average", "pam"},
                    .heuristics = {{"random-k"}},
                    .random_k = {{2, 15}}},
                   table, remarks);
  fill_blanks(recipe, {.consensus = "rows-average", .k_rule = "lifetime", .index_on = "rows"});
  if (table.dissimilarities.empty()) fill_blanks(recipe, {.distance = {{"ichino-yaguchi"}}});
}

}  // namespace

constexpr Preset kPelka{"pelka", complete_pelka, growth_by_heuristics, propose_by_consensus, {2, 15}};

}  // namespace coterie
