#include "coterie/config/help.h"

#include <algorithm>
#include <numeric>

#include "coterie/base/prose.h"
#include "coterie/base/text.h"
#include "coterie/config/resolve.h"
#include "coterie/methods/preset.h"

namespace coterie {
namespace {

/// Each preset's defaults on an ordinary table of numbers.
std::vector<Recipe> defaults_of_presets() {
  Matrix<double> values(100, 3);
  std::iota(values.values().begin(), values.values().end(), 0);
  const Table table = Table::numeric(std::move(values));
  std::vector<Recipe> recipes;
  Remarks ignored;
  for (const Preset& preset : presets())
    recipes.push_back(with_defaults({.preset = std::string(preset.name)}, table, ignored));
  return recipes;
}

std::string defaults_in_words(const RecipeField& field) {
  struct Default {
    std::string value;
    std::vector<std::string> presets;
  };
  static const std::vector<Recipe> recipes = defaults_of_presets();
  std::vector<Default> defaults;
  for (const Recipe& recipe : recipes) {
    if (!field.is_set(recipe)) continue;
    auto same = std::ranges::find(defaults, field.get(recipe), &Default::value);
    if (same == defaults.end()) same = defaults.insert(same, {field.get(recipe)});
    same->presets.push_back(*recipe.preset);
  }
  std::vector<std::string> parts;
  for (const auto& [value, names] : defaults) {
    // The first value stands alone if it is the default preset's, or if several presets share it.
    const bool stands_alone = parts.empty() && (field.is_set(recipes.front()) || names.size() > 1);
    parts.push_back(stands_alone ? value : format_text("{} under {}", value, listed(names)));
  }
  return join(parts, "; ");
}

}  // namespace

std::string help_of(const RecipeField& field, bool for_combine) {
  const Recipe combining = with_combine_defaults({});
  return format_text(field.help,
                     for_combine && field.is_set(combining) ? field.get(combining) : defaults_in_words(field));
}

}  // namespace coterie
