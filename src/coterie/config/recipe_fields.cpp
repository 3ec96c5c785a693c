#include "coterie/config/recipe_fields.h"

#include <algorithm>

#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/config/feature_weights.h"
#include "coterie/ensemble/base_clusterer.h"
#include "coterie/methods/preset.h"

namespace coterie {
namespace {

using Names = std::vector<std::string>;

/// A flag on the command line has no value, and is true.
void parse(std::string_view key, std::string_view value, bool& on) {
  on = value.empty() || value == "true" || value == "yes" || value == "1";
  if (on || value == "false" || value == "no" || value == "0") return;
  throw InputError("invalid_value", message("{} takes true or false, not '{}'", option(key), value));
}

void parse(std::string_view key, std::string_view value, int& count) { count = parse_count(key, value); }
void parse(std::string_view key, std::string_view value, std::uint64_t& seed) { seed = parse_seed(key, value); }
void parse(std::string_view key, std::string_view value, double& number) { number = parse_number(key, value); }
void parse(std::string_view key, std::string_view value, KRange& range) { range = parse_range(key, value); }
void parse(std::string_view, std::string_view value, std::string& name) { name = value; }

template <class T>
void parse(std::string_view key, std::string_view value, std::vector<T>& list) {
  for (const std::string& part : split(value)) parse(key, part, list.emplace_back());
}

template <class T>
std::string show(const T& value) {
  return format_text("{}", value);
}

std::string show(KRange range) {
  return range.is_single() ? show(range.least) : format_text("{}:{}", range.least, range.most);
}

template <class T>
std::string show(const std::vector<T>& list) {
  Names parts;
  for (const T& value : list) parts.push_back(show(value));
  return join(parts, ",");
}

void check(const RecipeField& field, double number) {
  if (number >= field.min && number <= field.max) return;
  if (number > field.max)
    throw InputError("out_of_range", message("{} can be at most {}, not {}", option(field.name), field.max, number));
  throw InputError("out_of_range", message("{} must be at least {}, not {}", option(field.name), field.min, number));
}

void check(const RecipeField& field, KRange range) {
  check(field, range.least);
  check(field, range.most);
  if (range.least > range.most) {
    throw InputError("invalid_value", message("{} {} runs backwards; write {}:{}", option(field.name), show(range),
                                              range.most, range.least));
  }
}

void check(const RecipeField& field, const std::string& name) {
  if (field.choices == nullptr) return;
  const Names choices = field.choices();
  if (std::find(choices.begin(), choices.end(), name) != choices.end()) return;
  throw InputError("unknown_name", message("unknown {} '{}'; choose from {}", option(field.name), name, join(choices)));
}

template <class T>
void check(const RecipeField& field, const std::vector<T>& list) {
  if (list.empty()) throw InputError("invalid_value", message("{} needs at least one value", option(field.name)));
  for (const T& value : list) check(field, value);
}

bool is_unused(const RecipeField& field, const Recipe& recipe) {
  return field.condition.holds != nullptr && !field.condition.holds(recipe);
}

void clear(const RecipeField& field, Recipe& recipe) {
  std::visit([&](auto pointer) { (recipe.*pointer).reset(); }, field.field);
}

}  // namespace

std::string RecipeField::flag() const {
  std::string dashed = format_text("{}{}", name.size() == 1 ? "-" : "--", name);
  std::replace(dashed.begin(), dashed.end(), '_', '-');
  return dashed;
}

bool RecipeField::is_set(const Recipe& recipe) const {
  return std::visit([&](auto pointer) { return (recipe.*pointer).has_value(); }, field);
}

void RecipeField::set(Recipe& recipe, std::string_view value) const {
  if (name == "min_cluster_size" && value.ends_with('%')) {
    const double percentage = parse_number(name, value.substr(0, value.size() - 1));
    if (percentage < 0 || percentage > 50)
      throw InputError("out_of_range", message("{} can be from 0% to 50%, not {}", option(name), value));
    recipe.min_cluster_share = percentage / 100;
    return;
  }
  if (field == decltype(field)(&Recipe::feature_weights)) return parse_feature_weights(value, recipe);
  std::visit([&](auto pointer) { parse(name, value, (recipe.*pointer).emplace()); }, field);
}

std::string RecipeField::get(const Recipe& recipe) const {
  if (field == decltype(field)(&Recipe::feature_weights)) return show_feature_weights(recipe);
  return std::visit([&](auto pointer) { return show(*(recipe.*pointer)); }, field);
}

void check_values(const Recipe& recipe, const RunOptions& options) {
  // The custom clusterer is not among the choices that help lists, so a built-in one stands in for it here.
  Recipe checked = recipe;
  if (options.clusterer && checked.base) std::ranges::replace(*checked.base, "custom", base_names().front());
  for (const RecipeField& field : recipe_fields()) {
    if (field.is_set(checked)) std::visit([&](auto pointer) { check(field, *(checked.*pointer)); }, field.field);
  }
}

void fill_blanks(Recipe& recipe, const Recipe& defaults) {
  if (!recipe.feature_weights) recipe.weighted_features = defaults.weighted_features;
  for (const RecipeField& field : recipe_fields()) {
    if (!field.is_set(recipe)) std::visit([&](auto pointer) { recipe.*pointer = defaults.*pointer; }, field.field);
  }
}

void drop_unused(Recipe& recipe, const Recipe& given) {
  for (const RecipeField& field : recipe_fields()) {
    if (!is_unused(field, recipe)) continue;
    if (field.is_set(given))
      throw InputError("option_without_effect", message("{} needs {}", option(field.name), field.condition.needs));
    clear(field, recipe);
  }
}

Recipe with_changes(const Recipe& recipe, Recipe changes) {
  if (recipe.preset && preset_of(recipe).restarts_are_members) {
    if (!changes.members) changes.members = changes.restarts;
    if (!changes.restarts) changes.restarts = changes.members;
  }
  Recipe merged = changes;
  fill_blanks(merged, recipe);
  // A least size replaces a least share, and the other way round.
  if (changes.min_cluster_size || changes.min_cluster_share) {
    merged.min_cluster_size = changes.min_cluster_size;
    merged.min_cluster_share = changes.min_cluster_share;
  }
  for (const RecipeField& field : recipe_fields()) {
    if (is_unused(field, merged)) clear(field, merged);
  }
  fill_blanks(changes, merged);
  return changes;
}

std::vector<std::string> recipe_arguments(const Recipe& recipe) {
  Names words;
  for (const RecipeField& field : recipe_fields()) {
    if (!field.is_set(recipe)) continue;
    const bool is_flag = std::holds_alternative<std::optional<bool> Recipe::*>(field.field);
    if (!is_flag || field.get(recipe) == "true") words.push_back(field.flag());
    if (!is_flag) words.push_back(field.get(recipe));
  }
  return words;
}

}  // namespace coterie
