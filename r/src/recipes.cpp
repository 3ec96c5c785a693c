// Recipes to and from lists, by the library's table of fields.

#include "coterie/base/named.h"
#include "coterie/config/help.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/config/transforms.h"
#include "values.h"

namespace coterie::r {
namespace {

/// Each value is a character vector, spelt as on the command line.
Recipe parsed_recipe(const cpp11::list& values) {
  const Names names = names_from(values.attr("names"));
  Recipe recipe;
  for (R_xlen_t i = 0; i < values.size(); ++i) {
    const RecipeField& field = named(recipe_fields(), names.at(i), "option");
    const Names parts = names_from(values[i]);
    if (const auto* list = std::get_if<std::optional<Names> Recipe::*>(&field.field); list && parts.size() > 1) {
      recipe.*(*list) = parts;  // A column's name may hold a comma.
    } else {
      field.set(recipe, join(parts, ","));
    }
  }
  return recipe;
}

template <class T>
SEXP option_value(const T& value) {
  return cpp11::as_sexp(value);
}

SEXP option_value(KRange range) { return cpp11::package("base")[":"](range.least, range.most); }

/// A double holds whole numbers exactly only up to 2^53.
SEXP option_value(std::uint64_t seed) {
  return seed >> 53 == 0 ? cpp11::as_sexp(static_cast<double>(seed)) : cpp11::as_sexp(std::to_string(seed));
}

template <class T>
std::string type_in_r(std::optional<T> Recipe::*) {
  if constexpr (std::is_same_v<T, bool>) return "logical";
  if constexpr (std::is_same_v<T, KRange>) return "range";
  if constexpr (std::is_same_v<T, std::vector<double>>) return "numbers";
  if constexpr (std::is_same_v<T, std::string>) return "string";
  if constexpr (std::is_same_v<T, Names>) return "strings";
  return std::is_integral_v<T> ? "whole number" : "number";
}

cpp11::list option_table() {
  const std::span<const RecipeField> fields = recipe_fields();
  const auto type = [](const RecipeField& field) {
    return std::visit([](auto pointer) { return type_in_r(pointer); }, field.field);
  };
  return cpp11::writable::list({
      "name"_nm = names_of(fields),
      "type"_nm = each(fields, type),
      "group"_nm = each(fields, [](const RecipeField& field) { return std::string(field.group); }),
      "help"_nm = each(fields, [](const RecipeField& field) { return help_of(field); }),
      "choices"_nm =
          list_by(fields, [](const RecipeField& field) { return field.choices ? field.choices() : Names(); }),
      "in_combine"_nm = each(fields, &RecipeField::in_combine),
      "in_distances"_nm = each(fields, &RecipeField::in_distances),
  });
}

}  // namespace

Recipe recipe_from(const cpp11::list& request) {
  Recipe recipe = parsed_recipe(request["options"]);
  if (const SEXP stored = request["recipe"]; stored != R_NilValue) recipe = with_changes(parsed_recipe(stored), recipe);
  if (const Names views = names_from(request["views"]); !views.empty()) add_views(recipe, views);
  return recipe;
}

cpp11::list list_of(const Recipe& recipe) {
  cpp11::writable::list values;
  for (const RecipeField& field : recipe_fields()) {
    if (!field.is_set(recipe)) continue;
    const auto typed = [&](auto pointer) { return option_value(*(recipe.*pointer)); };
    const cpp11::sexp value =
        field.is_text(recipe) ? cpp11::as_sexp(field.get(recipe)) : std::visit(typed, field.field);
    const std::string name(field.name);
    values.push_back(cpp11::named_arg(name.c_str()) = value);
  }
  return values;
}

Routines recipe_routines() { return {routine<option_table>("option_table")}; }

}  // namespace coterie::r
