#include "coterie/plan/recipe.h"

#include "coterie/base/words.h"

namespace coterie {

bool takes_as_is(const Recipe& recipe) {
  return recipe.as_is.value_or(
      is_one_of(recipe.preset.value_or(""), {"hadjitodorov", "pelka", "monti", "de-carvalho"}));
}

Recipe as_stored(Recipe recipe) {
  const bool is_complete = recipe.preset && recipe.k && recipe.seed && recipe.members && recipe.scale;
  if (is_complete && !recipe.as_is && !takes_as_is(recipe)) recipe.as_is = true;
  return recipe;
}

}  // namespace coterie
