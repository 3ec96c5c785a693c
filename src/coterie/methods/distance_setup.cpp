#include "coterie/methods/distance_setup.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "coterie/base/named.h"
#include "coterie/base/parse.h"
#include "coterie/data/distances/kinds.h"
#include "coterie/ensemble/distance_bases.h"
#include "coterie/pipeline/problem.h"
#include "coterie/select_k/k_rules.h"

namespace coterie {
namespace {

struct Group {
  std::string name;
  std::vector<Index> columns;  ///< Empty for all.
};

/// "size=length+width"; a name that ends in * stands for all that begin so.
Group parse_group(const std::string& words, const Table& table) {
  const std::size_t equals = words.find('=');
  Group group{words.substr(0, equals)};
  if (group.name.empty()) refuse("--groups needs NAME=FEATURE+FEATURE, not '{}'", words);
  for (const std::string& part : split(equals == std::string::npos ? words : words.substr(equals + 1), '+')) {
    const std::size_t before = group.columns.size();
    for (Index j = 0; j < std::ssize(table.columns); ++j) {
      const std::string& name = table.columns[j].name;
      const bool by_start = part.ends_with('*') && name.starts_with(std::string_view(part).substr(0, part.size() - 1));
      if (name == part || by_start) group.columns.push_back(j);
    }
    if (group.columns.size() > before) continue;
    std::vector<std::string> names = names_of(table.columns);
    if (names.size() > 20) names.resize(20), names.emplace_back("...");
    refuse("the group '{}' names '{}', which is not among the features: {}", group.name, part, join(names));
  }
  if (group.columns.empty()) refuse("the group '{}' names no feature", group.name);
  std::ranges::sort(group.columns);
  group.columns.erase(std::unique(group.columns.begin(), group.columns.end()), group.columns.end());
  return group;
}

/// Under `de-carvalho`, a variable in no group stands alone, unless it is only the distances that differ.
std::vector<Group> groups_of(const Recipe& recipe, const Table& table) {
  if (!recipe.relevance || (!recipe.groups && recipe.distance->size() > 1)) return {Group()};
  std::vector<Group> groups;
  std::vector<char> grouped(table.columns.size());
  for (const std::string& words : recipe.groups.value_or(std::vector<std::string>())) {
    Group group = parse_group(words, table);
    if (find_named(groups, group.name) != nullptr) refuse("--groups names '{}' twice", group.name);
    for (const Index j : group.columns) grouped[j] = 1;
    groups.push_back(std::move(group));
  }
  for (Index j = 0; j < std::ssize(table.columns); ++j) {
    if (grouped[j] == 0) groups.push_back({table.columns[j].name, {j}});
  }
  return groups;
}

}  // namespace

Metric metric_of(const Recipe& recipe, const std::string& name, const Table& table, std::span<const Index> columns) {
  Metric metric{name};
  metric.gamma = recipe.gamma.value_or(metric.gamma);
  metric.order = recipe.order.value_or(metric.order);
  metric.similarity = recipe.similarity.value_or(metric.similarity);
  const bool is_weighted = recipe.feature_weights && distance_kind(name).has(DistanceKind::kWeights);
  return metric.fitted(table, columns, is_weighted ? *recipe.feature_weights : std::span<const double>());
}

bool is_distance_base(std::string_view name) { return find_named(distance_bases(), name) != nullptr; }

bool chooses_by_index(const Recipe& recipe) {
  const KRule* rule = recipe.k_rule ? find_named(k_rules(), *recipe.k_rule) : nullptr;
  return rule != nullptr && rule->is_index && !(recipe.k && recipe.k->is_single());
}

bool measures_table(const Recipe& recipe) {
  return !recipe.base || std::ranges::any_of(*recipe.base, is_distance_base) || recipe.preset == kMonti.name ||
         (chooses_by_index(recipe) && recipe.index_on.value_or("data") == "data");
}

void complete_distance(Recipe& recipe, const Table& table) {
  // The rule auto looks at the features, and there are none.
  if (table.columns.empty() && recipe.k_rule == "auto") recipe.k_rule = "silhouette";
  if (chooses_by_index(recipe)) fill_blanks(recipe, {.index_on = "data"});
  if (!table.dissimilarities.empty()) {
    if (recipe.distance) refuse("--distance does not apply to ready-made dissimilarities");
    if (recipe.groups) refuse("--groups does not apply to ready-made dissimilarities");
  } else if (measures_table(recipe)) {
    const Metric usual;
    fill_blanks(recipe, {.distance = {{usual_distance(table)}},
                         .gamma = usual.gamma,
                         .order = usual.order,
                         .similarity = usual.similarity});
    if (recipe.distance->size() > 1 && !recipe.relevance) refuse("several distances at once need --preset de-carvalho");
  }
}

void require_index_on_data(const Recipe& recipe) {
  if (recipe.k->is_single() || (chooses_by_index(recipe) && recipe.index_on.value_or("data") == "data")) return;
  refuse(
      "--preset {} forms no consensus, so its --k-rule is silhouette, baker-hubert, hubert-levin or vote, with "
      "--index-on data",
      *recipe.preset);
}

Space space_of(const Recipe& recipe, const Objects& objects, Remarks& remarks) {
  Space space{objects.encoding.scaled(objects.table)};
  std::vector<Proximity> proximities;
  for (const NamedMatrix& matrix : space.table.dissimilarities) {
    proximities.push_back({.name = matrix.name, .ready_made = std::ssize(proximities)});
  }
  for (const Group& group : proximities.empty() ? groups_of(recipe, space.table) : std::vector<Group>()) {
    for (const std::string& distance : *recipe.distance) {
      Metric metric = metric_of(recipe, distance, space.table, group.columns);
      if (group.columns.size() == 1 && distance_kind(distance).prepare == prepare_angles) {
        refuse("--distance {} needs several features, and '{}' stands alone; join features with --groups", distance,
               group.name);
      }
      // An object may well lack all of one group, and the other groups then place it. Nor should an index, which
      // only scores, stop a clustering.
      const bool shapes_members = !recipe.base || std::ranges::any_of(*recipe.base, is_distance_base);
      if (group.columns.empty() && shapes_members) metric.check_pairs(space.table, remarks);
      std::string name = group.name.empty() ? distance : group.name;
      if (!group.name.empty() && recipe.distance->size() > 1) name += format_text(" ({})", distance);
      proximities.push_back({std::move(name), std::move(metric)});
    }
  }
  space.proximities = std::make_shared<const std::vector<Proximity>>(std::move(proximities));
  return space;
}

double mean_distance(const Matrix<double>& square) {
  const auto pairs = static_cast<double>(std::max<Index>(1, square.rows() * (square.rows() - 1)));
  return std::reduce(square.values().begin(), square.values().end()) / pairs;
}

bool applies_to_distances(const RecipeField& field) {
  return field.group == "Preprocessing" || field.group == "Distance";
}

Distances prepare_distances(const Table& table, Recipe& recipe, Remarks& remarks) {
  check_values(recipe);
  for (const RecipeField& field : recipe_fields()) {
    if (field.is_set(recipe) && !applies_to_distances(field)) refuse("{} does not apply to distances", field.flag());
  }
  if (table.columns.empty()) refuse("distances need features, and the table has none");
  check_shape(table);
  const Recipe given = recipe;
  const PreprocessOptions steps{recipe.log.value_or(false), recipe.center.value_or(false),
                                recipe.top_features.value_or(0)};
  Table prepared = Preprocessing::fit(table, steps, remarks).apply(table);
  if (prepared.columns.empty()) refuse("every feature of the table is empty");
  if (recipe.distance && recipe.distance->size() > 1) refuse("distances takes one --distance at a time");
  complete_distance(recipe, prepared);
  drop_unused(recipe, given);
  if (recipe.scale.value_or("auto") == "auto") recipe.scale = "none";
  if (recipe.scale != "none") prepared = Encoding::fit(prepared, scale_named(*recipe.scale)).scaled(prepared);
  const Metric metric = metric_of(recipe, recipe.distance->front(), prepared, {});
  metric.check_pairs(prepared, remarks);
  return {metric, {prepared}};
}

}  // namespace coterie
