// Recipes to and from dictionaries, by the library's table of fields.

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/config/help.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/store/json.h"
#include "module.h"

namespace coterie::python {
namespace {

template <class T>
std::string type_name() {
  if constexpr (std::is_same_v<T, bool>) return "bool";
  if constexpr (std::is_same_v<T, int>) return "int";
  if constexpr (std::is_same_v<T, std::uint64_t>) return "non-negative int";
  if constexpr (std::is_same_v<T, double>) return "float";
  if constexpr (std::is_same_v<T, KRange>) return "int or (int, int)";
  if constexpr (std::is_same_v<T, std::vector<double>>) return "list of float";
  return std::is_same_v<T, std::string> ? "str" : "list of str";
}

template <class T>
bool convert(nb::handle value, T& out) {
  return nb::try_cast(value, out);
}

bool convert(nb::handle value, KRange& range) {
  std::pair<int, int> ends;
  if (nb::try_cast(value, ends.first)) {
    range = ends.first;
    return true;
  }
  if (!nb::try_cast(value, ends)) return false;
  range = {ends.first, ends.second};
  return true;
}

template <class T>
void set(const RecipeField& field, std::optional<T> Recipe::* pointer, nb::handle value, Recipe& recipe) {
  // Names, lists and ranges and percentages may also be spelt as on the command line.
  if (nb::isinstance<nb::str>(value) && (!std::is_arithmetic_v<T> || nb::cast<std::string>(value).ends_with('%'))) {
    field.set(recipe, nb::cast<std::string>(value));
  } else if (!convert(value, (recipe.*pointer).emplace())) {
    throw InputError("invalid_value",
                     message("{} takes {}, not {}", option(field.name), type_name<T>(), nb::repr(value).c_str()));
  }
}

void set_weights_by_name(const nb::dict& weights, Recipe& recipe) {
  set(named(recipe_fields(), "feature_weights", "recipe field"), &Recipe::feature_weights, weights.values(), recipe);
  for (const nb::handle name : weights.keys()) recipe.weighted_features.emplace_back(nb::str(name).c_str());
}

Recipe recipe_of(const nb::dict& fields) {
  Recipe recipe;
  for (const auto entry : fields) {
    const RecipeField& field = named(recipe_fields(), nb::str(entry.first).c_str(), "recipe field");
    if (entry.second.is_none()) continue;
    if (field.name == "feature_weights" && nb::isinstance<nb::dict>(entry.second)) {
      set_weights_by_name(nb::cast<nb::dict>(entry.second), recipe);
      continue;
    }
    std::visit([&](auto pointer) { set(field, pointer, entry.second, recipe); }, field.field);
  }
  return recipe;
}

template <class T>
nb::object to_object(const T& value) {
  return nb::cast(value);
}

nb::object to_object(KRange range) {
  return range.is_single() ? nb::cast(range.least) : nb::make_tuple(range.least, range.most);
}

/// The name, the type, the help and the group of each field.
std::vector<std::tuple<std::string_view, std::string, std::string, std::string_view>> describe_fields() {
  std::vector<std::tuple<std::string_view, std::string, std::string, std::string_view>> described;
  for (const RecipeField& field : recipe_fields()) {
    const auto type = []<class T>(std::optional<T> Recipe::*) { return type_name<T>(); };
    const std::string help = std::string(help_of(field));
    described.emplace_back(field.name, std::visit(type, field.field),
                           field.choices == nullptr ? help : format_text("{}: {}", help, join(field.choices())),
                           field.group);
  }
  return described;
}

}  // namespace

nb::dict fields_of(const Recipe& recipe) {
  nb::dict fields;
  for (const RecipeField& field : recipe_fields()) {
    if (!field.is_set(recipe)) continue;
    const auto typed = [&](auto pointer) { return to_object(*(recipe.*pointer)); };
    fields[nb::cast(field.name)] =
        field.is_text(recipe) ? to_object(field.get(recipe)) : std::visit(typed, field.field);
  }
  return fields;
}

void bind_recipes(nb::module_& module) {
  nb::class_<Recipe>(module, "Recipe")
      .def("__init__", [](Recipe* self, const nb::dict& fields) { new (self) Recipe(recipe_of(fields)); })
      .def_static("from_json", [](const nb::bytes& json) { return recipe_from_json(view_of(json)); })
      .def("fields", fields_of)
      .def("with_changes", with_changes);
  module.def("recipe_fields", describe_fields);
}

}  // namespace coterie::python
