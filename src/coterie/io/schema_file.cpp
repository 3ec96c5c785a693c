#include "coterie/io/schema_file.h"

#include <limits>
#include <nlohmann/json.hpp>

#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/base/words.h"
#include "coterie/io/limits.h"
#include "coterie/io/stream.h"

namespace coterie::io {
namespace {

using Json = nlohmann::json;

constexpr Index kMaxSchemaBytes = 100'000'000;

const Json& as_object(const Json& json, std::string_view what, std::initializer_list<std::string_view> keys = {}) {
  if (!json.is_object()) throw InputError("invalid_schema", message("{} must be an object, in braces", what));
  for (const auto& [key, value] : json.items()) {
    if (keys.size() == 0 || is_one_of(key, keys)) continue;
    throw InputError("invalid_schema", message("{} has the unknown key {}; it takes {}", what, in_quotes(key),
                                               join({keys.begin(), keys.end()})));
  }
  return json;  // NOLINT(bugprone-return-const-ref-from-parameter): it is part of the parsed document.
}

std::vector<std::string> names_in(const Json& list, std::string_view what) {
  if (!list.is_array() || list.empty())
    throw InputError("invalid_schema", message("{} must be a list of names, in square brackets", what));
  std::vector<std::string> names;
  for (const Json& name : list) names.push_back(name.is_string() ? name.get<std::string>() : name.dump());
  return names;
}

DeclaredType type_in(const Json& type, const std::string& column) {
  if (type.is_string()) return DeclaredType::parse(type.get<std::string>());
  return {ColumnType::ordinal, names_in(type, "the order of " + in_quotes(column))};
}

std::vector<Branch> branches_in(const Json& taxonomy, const std::string& column) {
  std::vector<Branch> branches;
  for (const auto& [name, children] : as_object(taxonomy, "the taxonomy of " + in_quotes(column)).items()) {
    branches.push_back({name, names_in(children, "the members of " + in_quotes(name))});
  }
  return branches;
}

bool says_not_applicable(const Json& side) { return side.front() == "not applicable"; }

Rule::Values values_in(const Json& rule, const char* key) {
  const Json side = rule.value(key, Json());
  if (!side.is_object() || side.size() != 1) {
    throw InputError("invalid_schema", message(R"(a rule needs "{}" with one column, as in {{"sex": ["male"]}})", key));
  }
  Rule::Values values{.column = side.begin().key()};
  const Json& named = side.front();
  if (named.is_object()) {
    constexpr double kFarthest = std::numeric_limits<double>::max();
    values.lower = as_object(named, "a range in a rule", {"min", "max"}).value("min", -kFarthest);
    values.upper = named.value("max", kFarthest);
    if (values.lower > values.upper)
      throw InputError("invalid_schema", message("a rule has a reversed range for {}", in_quotes(values.column)));
  } else if (!says_not_applicable(side) || std::string_view(key) == "if") {
    values.levels = names_in(named.is_array() ? named : Json::array({named}), "the categories in a rule");
  }
  return values;
}

Schema schema_in(const Json& json) {
  as_object(json, "the schema", {"types", "taxonomies", "rules"});
  const Json types = json.value("types", Json::object());
  const Json taxonomies = json.value("taxonomies", Json::object());
  const Json rules = json.value("rules", Json::array());
  Schema schema;
  for (const auto& [column, type] : as_object(types, "\"types\"").items()) {
    schema.types.emplace_back(column, type_in(type, column));
  }
  for (const auto& [column, tree] : as_object(taxonomies, "\"taxonomies\"").items()) {
    schema.taxonomies.emplace_back(column, branches_in(tree, column));
  }
  if (!rules.is_array()) throw InputError("invalid_schema", "\"rules\" must be a list, in square brackets");
  for (const Json& rule : rules) {
    as_object(rule, "a rule", {"if", "then"});
    schema.rules.push_back({values_in(rule, "if"), values_in(rule, "then"), says_not_applicable(rule.at("then"))});
  }
  return schema;
}

}  // namespace

Schema read_schema(std::istream& in) {
  const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > kMaxNesting)
      throw InputError("invalid_schema", message("it is nested more than {} deep, which is the limit", kMaxNesting));
    return true;
  };
  try {
    return schema_in(Json::parse(Bytes(in).rest(kMaxSchemaBytes), limit_depth, true, true));
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError("invalid_schema",
                     message("it is not a schema in JSON: {}", cause.substr(cause.find("] ") + 2, 200)));
  }
}

Declarations parse_types(const std::string& list) {
  Declarations declarations;
  std::vector<std::string> columns;
  for (const std::string& part : list.empty() ? std::vector<std::string>() : split(list)) {
    const std::size_t at = contains(part, "=") ? part.find('=') : part.find(':');
    columns.emplace_back(trim(std::string_view(part).substr(0, at)));
    if (at == std::string::npos) continue;
    declarations.emplace_back(join(std::exchange(columns, {}), ","), DeclaredType::parse(part.substr(at + 1)));
  }
  if (!columns.empty()) {
    throw InputError("invalid_types",
                     message("{} gives no type for {}; write it as in 'zip=categorical,stage=ordinal:I<II<III'",
                             option("types"), in_quotes(columns[0])));
  }
  return declarations;
}

}  // namespace coterie::io
