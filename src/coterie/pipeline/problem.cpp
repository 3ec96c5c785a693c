#include "coterie/pipeline/problem.h"

#include <algorithm>

#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/data/table_checks.h"
#include "coterie/methods/distance_setup.h"
#include "coterie/select_k/structure.h"

namespace coterie {
namespace {

/// Empty if all rows have a value.
std::vector<Index> rows_with_a_value(const Table& prepared, const Table& given, Remarks& remarks) {
  Index first_blank = 0;
  while (first_blank < prepared.rows() && !is_blank(prepared, first_blank)) ++first_blank;
  if (first_blank == prepared.rows() || !prepared.dissimilarities.empty()) return {};
  std::vector<Index> rows = iota(prepared.rows());
  const Index blank = static_cast<Index>(std::erase_if(rows, [&](Index row) { return is_blank(prepared, row); }));
  remarks.warn(format_text("{} with no value at all got no cluster; the first is '{}'.", count_of(blank, "row"),
                           given.id(first_blank)));
  return rows;
}

void check_memory(const Recipe& recipe, const Encoding& encoding, Index rows) {
  const double bytes =
      static_cast<double>(rows) * static_cast<double>(*recipe.members + (encoding.features() * sizeof(float)));
  if (bytes <= static_cast<double>(memory_budget())) return;
  refuse(
      "{} members and {} features on {} rows need {:.3g} GB, and the memory budget is {:.3g} GB; raise --max-memory "
      "or lower --members",
      *recipe.members, encoding.features(), rows, bytes / 1e9, static_cast<double>(memory_budget()) / 1e9);
}

}  // namespace

void check_shape(const Table& table) {
  if (table.columns.empty() && table.dissimilarities.empty()) refuse("the table has no feature to cluster on");
  check_table(table);
  if (table.rows() < 2) refuse("clustering needs at least 2 rows, and the table has {}", table.rows());
}

Scale scale_named(std::string_view name) {
  return name == "none" ? Scale::none : name == "range" ? Scale::range : Scale::standard;
}

const Preset& preset_of(const Recipe& recipe) { return named(presets(), recipe.preset.value_or("auto"), "preset"); }

KRange feasible_k(KRange k, Index objects, Index distinct, std::string_view noun) {
  if (k.least > distinct) {
    refuse("cannot form {} clusters from {}", k.least, count_of(distinct, format_text("distinct {}", noun)));
  }
  // The rules for k need a cluster of two objects.
  return {k.least, static_cast<int>(std::clamp<Index>(std::min(distinct, objects - 1), k.least, k.most))};
}

Problem prepare(const Table& table, const Recipe& wanted) {
  check_values(wanted);
  check_shape(table);
  Remarks remarks = table.remarks;
  Preprocessing preprocessing = Preprocessing::fit(
      table, {wanted.log.value_or(false), wanted.center.value_or(false), wanted.top_features.value_or(0)}, remarks);
  Table prepared = preprocessing.apply(table);
  if (prepared.columns.empty() && prepared.dissimilarities.empty()) refuse("every feature of the table is empty");
  std::vector<Index> rows = rows_with_a_value(prepared, table, remarks);
  if (!rows.empty()) prepared = prepared.select(rows);

  const Preset& preset = preset_of(wanted);
  Recipe recipe = wanted;
  // Plain members on distances grow with the range, and the default's wide one would make them too fine.
  if (preset.name == "auto" && prepared.columns.empty()) fill_blanks(recipe, {.k = {{2, 10}}});
  fill_blanks(recipe, {.preset = std::string(preset.name), .k = preset.default_k, .seed = 0});
  const KRange asked = *recipe.k;
  recipe.k = feasible_k(asked, prepared.rows(), distinct_objects(prepared, asked.most), "row");
  preset.complete(recipe, prepared, remarks);
  fill_blanks(recipe, {.restarts = 10, .k_rule = "lifetime"});
  complete_distance(recipe, prepared);
  complete_references(recipe, prepared);
  // The options for choosing stay valid when it is only the table that leaves no choice.
  Recipe given = wanted;
  if (recipe.k->is_single() && !asked.is_single()) {
    given.k_rule.reset(), given.null_tables.reset(), given.index_on.reset();
  }
  if (given.null_tables == 0) given.null_tables.reset();
  drop_unused(recipe, given);

  Encoding encoding = Encoding::fit(prepared, scale_named(recipe.scale.value_or("none")));
  check_memory(recipe, encoding, prepared.rows());
  return {std::move(recipe), std::move(preprocessing), std::move(rows),
          Objects(std::move(prepared), std::move(encoding)), std::move(remarks)};
}

}  // namespace coterie
