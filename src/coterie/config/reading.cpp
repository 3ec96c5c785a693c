#include "coterie/config/reading.h"

#include "coterie/config/transforms.h"

namespace coterie {

InterpretOptions interpret_options(const Recipe& recipe, bool has_headings) {
  InterpretOptions options{
      .as_is = takes_as_is(recipe), .has_headings = has_headings, .chosen = covariate_names(recipe)};
  options.chosen.insert(options.chosen.end(), recipe.weighted_features.begin(), recipe.weighted_features.end());
  return options;
}

}  // namespace coterie
