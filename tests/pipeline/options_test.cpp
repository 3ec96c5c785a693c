// An option is applied or refused, and never ignored.

#include <map>

#include "coterie/base/random.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/methods/preset.h"
#include "coterie/model/model.h"
#include "coterie/pipeline/cluster.h"
#include "coterie/store/model_file.h"
#include "support/samples.h"

namespace coterie {
namespace {

constexpr Index kOptionRows = 48;

/// Positive numbers without groups, on which any change in a method shows; and one row far from the rest.
Table shapeless_table() {
  Random random(1);
  Matrix<double> values(kOptionRows, 5);
  for (double& x : values.values()) x = 1 + (9 * random.uniform());
  values(0, 0) = 60;
  Table table = Table::numeric(std::move(values));
  table.annotations = {table.columns[1]};
  table.annotations[0].name = "batch";
  return table;
}

/// For each option, a value that no preset has by default.
const std::map<std::string_view, std::string>& unusual_values() {
  static const std::map<std::string_view, std::string> values = [] {
    std::string chances = "1";
    for (Index i = 1; i < kOptionRows; ++i) chances += i % 2 == 0 ? ",1" : ",9";
    return std::map<std::string_view, std::string>{{"k", "2:3"},
                                                   {"seed", "7"},
                                                   {"log", "true"},
                                                   {"center", "true"},
                                                   {"top_features", "3"},
                                                   {"scale", "range"},
                                                   {"normalize", "total"},
                                                   {"adjust", "batch"},
                                                   {"components", "3"},
                                                   {"outliers", "true"},
                                                   {"members", "3"},
                                                   {"base", "gaussian"},
                                                   {"heuristics", "noise"},
                                                   {"member_k", "5"},
                                                   {"random_k", "6:7"},
                                                   {"max_rounds", "1"},
                                                   {"weak_rounds", "9"},
                                                   {"projection_size", "1"},
                                                   {"item_share", "0.6"},
                                                   {"unsampled", "missing"},
                                                   {"feature_share", "0.3"},
                                                   {"noise_share", "0.4"},
                                                   {"hybrid_share", "0.1"},
                                                   {"resampling", "bootstrap"},
                                                   {"item_chances", chances},
                                                   {"feature_chances", "1,1,9,1,1"},
                                                   {"consensus", "complete"},
                                                   {"restarts", "1"},
                                                   {"min_cluster_size", "13"},
                                                   {"k_rule", "hubert-levin"},
                                                   {"null_tables", "2"},
                                                   {"stability", "1"},
                                                   {"index_on", "consensus"},
                                                   {"distance", "manhattan"},
                                                   {"gamma", "0.1"},
                                                   {"order", "7"},
                                                   {"similarity", "ochiai"},
                                                   {"feature_weights", "1,1,50,1,1"},
                                                   {"relevance", "global"},
                                                   {"groups", "pair=x1+x2"},
                                                   {"prototype_size", "3"}};
  }();
  return values;
}

/// All that a run has worked out, without its recipe and its remarks, which could name an option and not apply it.
std::string work_of(const Result& result) {
  std::string work = testing::PrintToString(std::tie(result.partition.labels(), result.confidence, result.k_ranking));
  for (const Labeling& member : result.ensemble) work += testing::PrintToString(member.labels());
  for (const Candidate& candidate : result.candidates) work += testing::PrintToString(candidate.scores);
  work += testing::PrintToString(std::tuple(result.structure.p_value, result.stability.has_value()));
  if (!result.model) return work;
  Model model = *result.model;
  model.recipe = {};
  return work + save_model(model);
}

TEST(Options, EachIsAppliedOrRefusedUnderEveryPreset) {
  const Table table = shapeless_table();
  for (const Preset& preset : presets()) {
    Recipe plain{.preset = std::string(preset.name), .k = {{3, 4}}, .null_tables = 0};
    if (preset.name != "single-method") plain.members = 6;
    const std::string usual = work_of(cluster(table, plain));
    for (const RecipeField& field : recipe_fields()) {
      // These say what the table is, and their own tests give them a table to which that matters.
      if (field.name == "preset" || field.name == "view_steps" || field.name == "as_is") continue;
      ASSERT_TRUE(unusual_values().contains(field.name)) << field.name;
      Recipe changed = plain;
      field.set(changed, unusual_values().at(field.name));
      ASSERT_NO_THROW(check_values(changed)) << field.name;
      try {
        EXPECT_TRUE(work_of(cluster(table, changed)) != usual) << preset.name << " ignores " << field.name;
      } catch (const InputError& error) {
        EXPECT_THAT(error.what(), testing::HasSubstr(field.flag())) << preset.name;
      }
    }
  }
}

}  // namespace
}  // namespace coterie
