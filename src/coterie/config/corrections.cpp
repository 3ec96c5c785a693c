#include "coterie/config/corrections.h"

#include <algorithm>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/parse.h"
#include "coterie/base/words.h"
#include "coterie/config/recipe_fields.h"

namespace coterie {
namespace {

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

std::string view_of(const std::string& entry) {
  const std::string_view name = trim(std::string_view(entry).substr(0, entry.find(':')));
  if (!name.empty() && name.find('=') == std::string_view::npos) return std::string(name);
  throw InputError("invalid_view", message("{} takes a view's name and then its steps, as in rna:log:top-features=500, "
                                           "not '{}'",
                                           option("view_steps"), entry));
}

/// Sets "log" or "top-features=500".
void set_view_step(Recipe& recipe, const std::string& step) {
  const std::size_t equals = step.find('=');
  std::string name = step.substr(0, equals);
  std::string value = equals == std::string::npos ? "" : step.substr(equals + 1);
  std::ranges::replace(name, '-', '_');
  std::ranges::replace(value, '+', ',');
  if (!is_one_of(name, {"normalize", "log", "adjust", "center", "top_features"})) {
    throw InputError("invalid_view", message("in {}, a view's steps are normalize, log, adjust, center and "
                                             "top-features, not '{}'",
                                             option("view_steps"), step));
  }
  named(recipe_fields(), name, "option").set(recipe, value);
}

CorrectionOptions corrections_of_view(const Recipe& recipe, const std::string& view) {
  CorrectionOptions options{
      .view = view,
      .may_be_raw_counts = !recipe.normalize,
      .preprocess = {recipe.log.value_or(false), recipe.center.value_or(false), recipe.top_features.value_or(0)}};
  for (const std::string& name : recipe.adjust.value_or(std::vector<std::string>())) add_once(options.adjust, name);
  const std::vector<std::string> kinds = size_factor_names();
  if (const auto kind = std::ranges::find(kinds, recipe.normalize.value_or("")); kind != kinds.end()) {
    options.normalize = static_cast<SizeFactors::Kind>(kind - kinds.begin());
  } else if (recipe.normalize.value_or("none") != "none" && (recipe.adjust || !view.empty())) {
    throw InputError("options_conflict",
                     message("{} cannot go with {}; use {} or {}", option("normalize", *recipe.normalize),
                             view.empty() ? message("{}", option("adjust")) : "several views",
                             option("normalize", kinds[0]), kinds[1]));
  }
  return options;
}

}  // namespace

std::vector<std::string> size_factor_names() { return {"total", "median-ratio"}; }

std::vector<std::string> view_names(const Recipe& recipe) {
  std::vector<std::string> names;
  for (const std::string& entry : recipe.view_steps.value_or(std::vector<std::string>()))
    add_once(names, view_of(entry));
  return names;
}

void add_views(Recipe& recipe, const std::vector<std::string>& names) {
  const std::vector<std::string> known = view_names(recipe);
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) == 0)
      (recipe.view_steps ? *recipe.view_steps : recipe.view_steps.emplace()).push_back(name);
  }
}

std::vector<CorrectionOptions> correction_options(const Recipe& recipe) {
  if (!recipe.view_steps) {
    const CorrectionOptions whole = corrections_of_view(recipe, "");
    return whole.normalize || !whole.adjust.empty() ? std::vector{whole} : std::vector<CorrectionOptions>();
  }
  std::vector<CorrectionOptions> views;
  for (const std::string& name : view_names(recipe)) {
    Recipe own{.log = recipe.log, .center = recipe.center, .top_features = recipe.top_features};
    own.normalize = recipe.normalize;
    own.adjust = recipe.adjust;
    for (const std::string& entry : *recipe.view_steps) {
      const std::vector<std::string> steps = split(entry, ':');
      for (std::size_t s = 1; s < steps.size() && steps[0] == name; ++s) set_view_step(own, steps[s]);
    }
    check_values(own);
    views.push_back(corrections_of_view(own, name));
  }
  return views;
}

std::vector<std::string> covariate_names(const Recipe& recipe) {
  std::vector<std::string> names;
  for (const CorrectionOptions& view : correction_options(recipe)) {
    for (const std::string& name : view.adjust) add_once(names, name);
  }
  return names;
}

}  // namespace coterie
