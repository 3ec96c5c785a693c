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

template <class T>
bool is(const RecipeField& field, std::optional<T> Recipe::* pointer) {
  return field.field == decltype(field.field)(pointer);
}

/// Two of the options have a second field in Recipe, which goes with them.
void copy(const RecipeField& field, const Recipe& from, Recipe& to) {
  std::visit([&](auto pointer) { to.*pointer = from.*pointer; }, field.field);
  if (is(field, &Recipe::min_cluster_size)) to.min_cluster_share = from.min_cluster_share;
  if (is(field, &Recipe::feature_weights)) to.weighted_features = from.weighted_features;
}

void clear(const RecipeField& field, Recipe& recipe) { copy(field, {}, recipe); }

std::string show_percentage(double share) { return format_text("{:.15g}%", 100 * share); }

void check_min_cluster_share(const Recipe& recipe) {
  constexpr double kMaxShare = 0.5;
  if (!recipe.min_cluster_share) return;
  const OptionRef name = option("min_cluster_size");
  if (recipe.min_cluster_size)
    throw InputError("options_conflict", message("{} is a count or a share, but both were given", name));
  if (const double share = *recipe.min_cluster_share; !(share >= 0 && share <= kMaxShare))
    throw InputError("out_of_range", message("{} can be from 0% to 50%, not {}", name, show_percentage(share)));
}

}  // namespace

std::string RecipeField::flag() const {
  std::string dashed = format_text("{}{}", name.size() == 1 ? "-" : "--", name);
  std::replace(dashed.begin(), dashed.end(), '_', '-');
  return dashed;
}

bool RecipeField::is_set(const Recipe& recipe) const {
  return is_text(recipe) || std::visit([&](auto pointer) { return (recipe.*pointer).has_value(); }, field);
}

bool RecipeField::is_text(const Recipe& recipe) const {
  if (is(*this, &Recipe::min_cluster_size)) return recipe.min_cluster_share.has_value();
  return is(*this, &Recipe::feature_weights) && recipe.feature_weights && !recipe.weighted_features.empty();
}

void RecipeField::set(Recipe& recipe, std::string_view value) const {
  clear(*this, recipe);
  if (is(*this, &Recipe::min_cluster_size) && value.ends_with('%')) {
    recipe.min_cluster_share = parse_number(name, value.substr(0, value.size() - 1)) / 100;
    return check_min_cluster_share(recipe);
  }
  if (is(*this, &Recipe::feature_weights)) return parse_feature_weights(value, recipe);
  std::visit([&](auto pointer) { parse(name, value, (recipe.*pointer).emplace()); }, field);
}

std::string RecipeField::get(const Recipe& recipe) const {
  if (is(*this, &Recipe::min_cluster_size) && recipe.min_cluster_share)
    return show_percentage(*recipe.min_cluster_share);
  if (is(*this, &Recipe::feature_weights)) return show_feature_weights(recipe);
  return std::visit([&](auto pointer) { return show(*(recipe.*pointer)); }, field);
}

void check_values(const Recipe& recipe, const RunOptions& options) {
  // The custom clusterer is not among the choices that help lists, so a built-in one stands in for it here.
  Recipe checked = recipe;
  if (options.clusterer && checked.base) std::ranges::replace(*checked.base, "custom", base_names().front());
  for (const RecipeField& field : recipe_fields()) {
    std::visit(
        [&](auto pointer) {
          if (const auto& value = checked.*pointer) check(field, *value);
        },
        field.field);
  }
  check_min_cluster_share(recipe);
}

void fill_blanks(Recipe& recipe, const Recipe& defaults) {
  for (const RecipeField& field : recipe_fields()) {
    if (!field.is_set(recipe)) copy(field, defaults, recipe);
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
  fill_blanks(merged, as_stored(recipe));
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
