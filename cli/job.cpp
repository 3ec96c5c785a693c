#include "job.h"

#include <algorithm>

#include "coterie/base/parse.h"
#include "coterie/base/text.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/config/transforms.h"

namespace coterie::cli {

std::vector<Option> Job::noting(std::vector<Option> options) {
  for (Option& option : options) {
    option.set = [this, plain = option](const std::string& value) {
      plain.set(value);
      const std::string flag = split(plain.name).back();
      const bool continues_list = plain.takes == Takes::several && std::count(noted_.begin(), noted_.end(), flag) > 0;
      if (!continues_list) noted_.push_back(flag);
      if (!plain.value.empty()) noted_.push_back(value);
    };
  }
  return options;
}

io::Outputs Job::reserve_outputs() const {
  if (!destinations.model.empty() && !reading.dissimilarities.empty()) {
    throw InputError("no_model",
                     "--model needs features: new objects cannot be placed among ready-made dissimilarities");
  }
  std::vector<std::string> inputs = cohort.files();
  inputs.insert(inputs.end(), paths.begin(), paths.end());
  inputs.insert(inputs.end(), {method.file, method.like});
  return destinations.reserve(reading.files(inputs));
}

Cohort Job::read_cohort(std::vector<TextColumn>& cells) const {
  if (paths.empty() && cohort.views.empty() && reading.dissimilarities.empty())
    throw InputError("usage", "a FILE to cluster is needed; - reads standard input");
  const std::string path = paths.empty() ? "" : paths.front();
  const Recipe recipe = method.recipe();
  io::ReadOptions options = reading;
  options.as_is = takes_as_is(recipe);
  return cohort.read(path, options, covariate_names(recipe), destinations.append ? &cells : nullptr);
}

std::vector<std::string> Job::command_for(const std::string& command, const Recipe& recipe) const {
  std::vector<std::string> words{"coterie", command};
  for (const std::vector<std::string>& more : {paths, noted_, recipe_arguments(recipe)}) {
    words.insert(words.end(), more.begin(), more.end());
  }
  return words;
}

}  // namespace coterie::cli
