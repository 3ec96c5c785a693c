// Everything that is written as JSON or read from it. It is one file because the JSON library is slow to compile.

#include "coterie/store/json.h"
#include "coterie/store/record.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/version.h"
#include "coterie/base/words.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/kernels/dispatch.h"
#include "coterie/model/model.h"
#include "coterie/store/small_json.h"

namespace coterie {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormatVersion = 1;
constexpr int kMaxDepth = 32;

Json document() { return {{"format_version", kFormatVersion}, {"coterie_version", version()}}; }

/// Objects are laid out a key to a line, and arrays of plain values stay on one line.
void lay_out(const Json& json, int depth, std::string& out) {
  const auto dump = [](const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); };
  if (!json.is_structured() || json.empty() || (json.is_array() && !json.front().is_structured()) || depth > 2) {
    out += dump(json);
    return;
  }
  char separator = json.is_object() ? '{' : '[';
  for (auto item = json.begin(); item != json.end(); ++item, separator = ',') {
    out += format_text("{}\n{:{}}{}", separator, "", 2 * (depth + 1), json.is_object() ? dump(item.key()) + ": " : "");
    lay_out(item.value(), depth + 1, out);
  }
  out += format_text("\n{:{}}{}", "", 2 * depth, json.is_object() ? '}' : ']');
}

std::string finished(const Json& json) {
  std::string out;
  lay_out(json, 0, out);
  out += '\n';
  return out;
}

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

template <class Number>
Json rows_of(const Matrix<Number>& matrix) {
  Json rows = Json::array();
  for (Index i = 0; i < matrix.rows(); ++i) rows.push_back(std::vector(matrix.row(i).begin(), matrix.row(i).end()));
  return rows;
}

template <class Number>
Json from_one(const std::vector<Number>& numbers) {
  Json::array_t shifted;
  shifted.reserve(numbers.size());
  for (const Number number : numbers) shifted.push_back(number < 0 ? Json() : Json(number + 1));
  return shifted;
}

Json describe(const Recipe& recipe) {
  Json json = Json::object();
  for (const RecipeField& field : recipe_fields()) {
    if (!field.is_set(recipe)) continue;
    const auto value = [&]<class T>(std::optional<T> Recipe::* pointer) {
      const T& given = *(recipe.*pointer);
      if constexpr (std::is_same_v<T, KRange>) {
        return given.is_single() ? Json(given.least) : Json::array({given.least, given.most});
      } else {
        return Json(given);
      }
    };
    json[std::string(field.name)] = field.is_text(recipe) ? Json(field.get(recipe)) : std::visit(value, field.field);
  }
  return json;
}

Json describe(std::span<const Score> scores) {
  Json json = Json::object();
  for (const Score& score : scores) json[score.name] = score.value;
  return json;
}

void add_remarks(Json& json, const Remarks& remarks) {
  json["warnings"] = remarks.warnings;
  json["notes"] = remarks.notes;
  Json& diagnostics = json["diagnostics"] = Json::array();
  for (const auto& [code, severity, sentence] : remarks.diagnostics) {
    diagnostics.push_back({{"code", code}, {"severity", name_of(severity)}, {"message", sentence.text()}});
  }
}

/// Turns each kind of value in a record into JSON.
struct JsonWalker {
  std::span<const std::string> ids;

  [[nodiscard]] std::string id_of(Index row) const { return ids.empty() ? std::to_string(row + 1) : ids[row]; }

  void add(Json& json, const Record& record) const {
    for (const Record::Entry& entry : record.entries) {
      if (entry.shown == Record::Shown::not_in_json || entry.is_absent()) continue;
      if (const auto* remarks = std::get_if<Remarks>(&entry.value)) {
        add_remarks(json, *remarks);
      } else {
        json[entry.name] = std::visit(*this, entry.value);
      }
    }
  }

  template <class Plain>
  Json operator()(const Plain& value) const {
    return value;
  }

  Json operator()(std::monostate) const { return {}; }
  Json operator()(const Record::Flags& flags) const {
    return std::vector<bool>(flags.values.begin(), flags.values.end());
  }
  Json operator()(const Record::Labels& labels) const { return from_one(labels.values); }
  Json operator()(Record::Cluster cluster) const { return cluster.value < 0 ? Json() : Json(cluster.value + 1); }
  Json operator()(const Matrix<double>& matrix) const { return rows_of(matrix); }
  Json operator()(const std::vector<Score>& scores) const { return describe(scores); }
  Json operator()(const Recipe& recipe) const { return describe(recipe); }
  Json operator()(const Remarks& remarks) const { return (*this)(Record{{{"diagnostics", remarks}}}); }

  Json operator()(const Record::Rows& rows) const {
    if (!rows.by_id) return from_one(rows.values);
    Json::array_t named;
    for (const Index row : rows.values) named.emplace_back(id_of(row));
    return named;
  }

  Json operator()(const Record::List& list) const {
    Json::array_t items;
    for (const Record::Value& item : list.items) items.push_back(std::visit(*this, item));
    return items;
  }

  Json operator()(const Record::Frame& frame) const {
    Json::array_t rows;
    for (const Record& row : frame.rows) rows.push_back((*this)(row));
    return rows;
  }

  Json operator()(const Record& record) const {
    Json json = Json::object();
    add(json, record);
    return json;
  }
};

/// The IDs go before the objects' clusters.
void add_objects(Json& json, Record record, Index objects, std::span<const std::string> ids) {
  std::vector<Index> rows(objects);
  std::iota(rows.begin(), rows.end(), 0);
  record.entries.insert(std::ranges::find(record.entries, "clusters", &Record::Entry::name),
                        {"ids", Record::Rows{std::move(rows)}});
  JsonWalker{ids}.add(json, record);
}

void add_result(Json& json, const Result& result, std::span<const std::string> ids) {
  json["instruction_set"] = kernels::name_of(kernels::instruction_set());
  add_objects(json, record_of(result), result.partition.size(), ids);
}

Json describe(const Individual& individual) {
  return {{"chromosome", individual.chromosome},
          {"heuristics", individual.heuristics()},
          {"members", individual.members()},
          {"fitness", individual.fitness}};
}

Json describe(const std::vector<PoolAnalysis::Share>& shares) {
  Json json = Json::array();
  for (const auto& [heuristics, share, lower, upper, by_chance] : shares) {
    json.push_back(
        {{"heuristics", heuristics}, {"share", share}, {"lower", lower}, {"upper", upper}, {"by_chance", by_chance}});
  }
  return json;
}

Json describe(const PoolAnalysis& pool) {
  return {{"chromosomes", pool.chromosomes},
          {"shares", describe(pool.shares)},
          {"counts", pool.counts},
          {"expected_counts", pool.expected_counts},
          {"chi_squared", pool.chi_squared},
          {"p_value", pool.p_value},
          {"combinations", describe(pool.combinations)},
          {"correlations", rows_of(pool.correlations)}};
}

/// The entry under `key` or, if there is none, the whole. A result's millions of labels are passed over.
Json parse_entry(std::string_view source, const std::string& key) {
  const auto keep = [](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > kMaxDepth) throw InputError("invalid_json", message("the JSON is nested more than {} deep", kMaxDepth));
    return depth != 1 || event != Json::parse_event_t::key ||
           (parsed != "ids" && parsed != "clusters" && parsed != "confidence" && parsed != "outlier_score");
  };
  const Json json = Json::parse(source, keep, false);
  if (!json.is_object()) throw InputError("invalid_json", "this is not a JSON object; give the JSON of a result");
  if (const auto format = json.find("format_version");
      format != json.end() && !(format->is_number() && *format >= 1 && *format <= kFormatVersion)) {
    throw InputError("newer_format",
                     message("its format version is {}, and this coterie reads versions up to {}; upgrade coterie",
                             format->dump(), kFormatVersion));
  }
  return json.contains(key) ? json[key] : json;
}

/// As the command line would spell it.
std::string option_text(const Json& value, std::string_view separator) {
  if (!value.is_array()) return value.is_string() ? value.get<std::string>() : value.dump();
  std::vector<std::string> parts;
  for (const Json& part : value) parts.push_back(option_text(part, separator));
  return join(parts, separator);
}

}  // namespace

std::string to_json(const Result& result, std::span<const std::string> ids) {
  Json json = document();
  add_result(json, result, ids);
  return finished(json);
}

std::string to_json(const SearchResult& search, std::span<const std::string> ids) {
  Json json = document();
  json["best"] = describe(search.best);
  json["best"]["fresh"] = search.fresh;
  json["best"]["fresh_error"] = search.fresh_error;
  const SearchOptions& options = search.options;
  json["search"] = {{"fitness", or_null(options.fitness)},    {"used_truth", search.used_truth},
                    {"population", options.population},       {"generations", options.generations},
                    {"mutation_rate", options.mutation_rate}, {"runs", options.runs},
                    {"fresh_runs", options.fresh_runs}};
  for (const std::vector<Individual>& population : search.generations) {
    Json& generation = json["generations"].emplace_back();
    for (const Individual& individual : population) generation.push_back(describe(individual));
  }
  add_result(json, search.result, ids);
  return finished(json);
}

std::string scores_json(std::span<const Score> scores, const Remarks& remarks,
                        const std::optional<CrossTable>& crossed) {
  Json json = document();
  json["scores"] = describe(scores);
  if (crossed)
    json["cross_table"] = {
        {"rows", crossed->rows}, {"columns", crossed->columns}, {"counts", rows_of(crossed->counts)}};
  add_remarks(json, remarks);
  return finished(json);
}

std::string prediction_json(const Model& model, const Prediction& prediction, std::span<const std::string> ids) {
  Json json = document();
  json["k"] = clusters_of(model);
  if (!model.names.empty()) json["cluster_names"] = model.names;
  if (!model.descriptions.empty()) json["cluster_descriptions"] = model.descriptions;
  if (!model.cluster_shares.empty()) json["training_shares"] = model.cluster_shares;
  json["recipe"] = describe(recipe_of(model));
  Record record = record_of(prediction);
  if (std::ssize(prediction.labels) == prediction.objects) {
    add_objects(json, std::move(record), prediction.objects, ids);
  } else {
    std::erase_if(record.entries, [](const Record::Entry& entry) {
      return is_one_of(entry.name, {"clusters", "confidence", "novel"});
    });
    JsonWalker{ids}.add(json, record);
  }
  return finished(json);
}

std::string pool_json(std::span<const History> searches) {
  Json json = document();
  json["searches"] = searches.size();
  json["last_populations"] = describe(analyse_pool(last_populations(searches)));
  json["all_populations"] = describe(analyse_pool(all_populations(searches)));
  return finished(json);
}

Recipe recipe_from_json(std::string_view json) {
  const Json fields = parse_entry(json, "recipe");
  if (!fields.is_object() || fields.contains("format_version"))
    throw InputError("invalid_json", "this JSON holds no recipe");
  Recipe recipe;
  for (auto item = fields.begin(); item != fields.end(); ++item) {
    const RecipeField& field = named(recipe_fields(), item.key(), "recipe field");
    const bool is_range = std::holds_alternative<std::optional<KRange> Recipe::*>(field.field);
    if (!item->is_null()) field.set(recipe, option_text(*item, is_range ? ":" : ","));
  }
  return recipe;
}

History history_from_json(std::string_view json) {
  const Json generations = parse_entry(json, "generations");
  History history;
  try {
    for (const Json& population : generations.get_ref<const Json::array_t&>()) {
      history.emplace_back();
      for (const Json& individual : population) {
        history.back().push_back({individual.at("chromosome"), individual.at("fitness")});
      }
    }
  } catch (const Json::exception&) {
    throw InputError("invalid_json", "this JSON holds no generations; give the JSON of a search");
  }
  return history;
}

}  // namespace coterie
