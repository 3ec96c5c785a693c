// Everything that is written as JSON or read from it. It is one file because the JSON library is slow to compile.

#include "coterie/store/json.h"

#include <nlohmann/json.hpp>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/version.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/data/weights.h"
#include "coterie/explain/survival.h"
#include "coterie/kernels/dispatch.h"
#include "coterie/model/model.h"
#include "coterie/result/trust.h"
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

Json describe(const Candidate& candidate) {
  Json json{{"k", candidate.k}, {"cluster_sizes", candidate.partition.cluster_sizes()}, {"scores", candidate.scores}};
  if (const std::optional<Stability>& stability = candidate.stability) {
    json["clusters"] = from_one(candidate.partition.labels());
    json["cdf"] = stability->cdf;
    json["cluster_consensus"] = stability->cluster_consensus;
    json["item_consensus"] = rows_of(stability->item_consensus);
  }
  return json;
}

Json describe(const Association& test) {
  return {{"name", test.name},
          {"test", test.test},
          {"effect", test.effect},
          {"p_value", test.p_value},
          {"p_adjusted", test.p_adjusted},
          {"statistic", test.statistic},
          {"degrees_of_freedom", test.degrees_of_freedom},
          {"objects", test.objects},
          {"permuted", test.is_permuted}};
}

Json describe(const Survival& survival) {
  Json clusters = Json::array();
  for (const SurvivalCurve& curve : survival.clusters) {
    clusters.push_back({{"objects", curve.objects},
                        {"events", curve.events},
                        {"expected_events", curve.expected_events},
                        {"median", curve.median},
                        {"median_lower", curve.median_lower},
                        {"median_upper", curve.median_upper}});
  }
  return {{"time", survival.time_name},          {"event", survival.event_name},
          {"chi_squared", survival.chi_squared}, {"degrees_of_freedom", survival.degrees_of_freedom},
          {"p_value", survival.p_value},         {"clusters", clusters}};
}

Json describe(const SubsampleStability& stability) {
  Json shares = Json::object();
  for (const auto& [k, share] : stability.k_shares()) shares[std::to_string(k)] = share;
  return {{"runs", stability.runs()}, {"clusters", stability.clusters()}, {"k", shares}, {"rows", stability.objects}};
}

void add_remarks(Json& json, const Remarks& given) {
  Remarks remarks;
  remarks.add(given);  // Sentences that a caller put straight into the two lists become diagnostics too.
  json["warnings"] = remarks.warnings;
  json["notes"] = remarks.notes;
  Json& diagnostics = json["diagnostics"] = Json::array();
  for (const auto& [code, severity, sentence] : remarks.diagnostics) {
    diagnostics.push_back({{"code", code}, {"severity", name_of(severity)}, {"message", sentence.text()}});
  }
}

void add_objects(Json& json, std::span<const std::string> ids, const std::vector<Label>& labels,
                 const std::vector<double>& confidence) {
  Json::array_t names(labels.size());
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = ids.empty() ? std::to_string(i + 1) : ids[i];
  json["ids"] = std::move(names);
  json["clusters"] = from_one(labels);
  json["confidence"] = confidence;
}

void add_result(Json& json, const Result& result, std::span<const std::string> ids) {
  const Structure& structure = result.structure;
  json["instruction_set"] = kernels::name_of(kernels::instruction_set());
  json["k"] = result.partition.k();
  json["cluster_sizes"] = result.partition.cluster_sizes();
  json["cluster_shares"] = cluster_shares(result.partition, result.weights);
  if (!result.names.empty()) json["cluster_names"] = result.names;
  if (!result.descriptions.empty()) json["cluster_descriptions"] = result.descriptions;
  for (const std::vector<Index>& rows : result.examples) {
    Json& examples = json["cluster_examples"].emplace_back();
    for (const Index row : rows) examples.push_back(ids.empty() ? std::to_string(row + 1) : ids[row]);
  }
  json["recipe"] = describe(result.recipe);
  json["structure"] = {
      {"found", or_null(structure.found)}, {"p_value", or_null(structure.p_value)}, {"reason", structure.reason}};
  if (!result.scores.empty()) json["scores"] = describe(result.scores);
  if (result.survival) json["survival"] = describe(*result.survival);
  for (const auto& [name, objects, agreement, confidence] : result.views)
    json["views"].push_back(
        {{"name", name}, {"objects", objects}, {"agreement", agreement}, {"confidence", confidence}});
  add_remarks(json, result.remarks);
  if (result.relevance) {
    json["relevance"] = {{"matrices", result.relevance->matrices}, {"weights", rows_of(result.relevance->weights)}};
  }
  json["trust"] = trust_in(result).rating;
  json["levels"] = Json::array();
  for (const Partition& level : result.levels)
    json["levels"].push_back({{"k", level.k()}, {"clusters", from_one(level.labels())}});
  json["associations"] = Json::array();
  for (const Association& test : result.associations) json["associations"].push_back(describe(test));
  if (result.stability) json["stability"] = describe(*result.stability);
  json["candidates"] = Json::array();
  for (const Candidate& candidate : result.candidates) json["candidates"].push_back(describe(candidate));
  if (!result.candidate_rows.empty()) json["candidate_rows"] = from_one(result.candidate_rows);
  add_objects(json, ids, result.partition.labels(), result.confidence);
  if (!result.outlier_scores.empty()) json["outlier_score"] = result.outlier_scores;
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
  if (!prediction.scores.empty()) json["scores"] = describe(prediction.scores);
  if (prediction.survival) json["survival"] = describe(*prediction.survival);
  add_remarks(json, prediction.remarks);
  add_objects(json, ids, prediction.labels, prediction.confidence);
  json["novel"] = prediction.novel;
  if (!prediction.outlier_scores.empty()) json["outlier_score"] = prediction.outlier_scores;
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
