#include "coterie/pipeline/cluster.h"

#include <cmath>

#include "coterie/base/named.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/methods/preset.h"
#include "support/samples.h"

namespace coterie {
namespace {

using test::clear_blobs;
using test::refuses_with;
using testing::Contains;
using testing::HasSubstr;

TEST(Cluster, EveryPresetFindsClearClustersOnAnyThreadsAndReplaysItsRecipe) {
  const Table table = clear_blobs();
  for (const std::string& preset : names_of(presets())) {
    SCOPED_TRACE(preset);
    const Result result = cluster(table, {.preset = preset, .k = 3, .seed = 5}, {.threads = 1});
    EXPECT_GT(test::accuracy(result), 0.9);
    const Result again = cluster(table, result.recipe, {.threads = 3});
    EXPECT_TRUE(again.recipe == result.recipe);
    EXPECT_EQ(again.partition, result.partition);
    EXPECT_EQ(again.confidence, result.confidence);
  }
}

TEST(Cluster, TheTruthNeverShapesTheAnswer) {
  Table table = clear_blobs();
  const Result with_truth = cluster(table, {.k = 5});
  table.truth.reset();
  EXPECT_EQ(cluster(table, {.k = 5}).confidence, with_truth.confidence);
}

TEST(Cluster, LifetimeChoosesTheNumberOfClearClusters) {
  int right = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Recipe recipe{.preset = "hadjitodorov", .seed = seed, .random_k = KRange(2, 6), .null_tables = 0};
    right += cluster(clear_blobs(90, seed), recipe).partition.k() == 3 ? 1 : 0;
  }
  EXPECT_GE(right, 8);
}

TEST(Cluster, AwkwardNumbersJustWork) {
  Matrix<double> offset(40, 2, 7);
  Matrix<double> lone(40, 1);
  Matrix<double> huge(40, 1);
  std::vector<Label> halves(40);
  for (Index i = 0; i < 40; ++i) {
    halves[i] = i < 20 ? 0 : 1;
    offset(i, 0) = 1e9 + (0.01 * halves[i]) + (1e-5 * (i % 7));
    lone(i, 0) = halves[i];
    huge(i, 0) = 1e30 * (halves[i] + (1e-3 * (i % 7)));
  }
  for (const Matrix<double>& values : {offset, lone, huge}) {
    for (const char* preset : {"auto", "hadjitodorov"}) {
      for (const char* scale : {"none", "standard", "range"}) {
        EXPECT_EQ(cluster(Table::numeric(values), {.preset = preset, .k = 2, .scale = scale}).partition,
                  Partition(halves))
            << preset << ' ' << scale << ' ' << values(39, 0);
      }
    }
  }
}

TEST(Cluster, ARowWithNoValueGetsNoLabelAndAWarning) {
  const Result result = cluster(Table::numeric({5, 1, {0, 0.1, NAN, 9, 9.1}}), {.preset = "hadjitodorov", .k = 2});
  EXPECT_EQ(result.partition, Partition({0, 0, -1, 1, 1}));
  EXPECT_TRUE(std::isnan(result.confidence[2]));
  EXPECT_EQ(result.ensemble.objects(), 5);
  EXPECT_THAT(result.remarks.warnings, Contains(HasSubstr("the first is row 3")));
}

TEST(Cluster, OnManyRowsKIsChosenOnASampleAndAllAreLabelled) {
  const Result result =
      cluster(clear_blobs(6000), {.preset = "hadjitodorov", .members = 20, .random_k = 4, .null_tables = 0});
  EXPECT_THAT(result.partition.cluster_sizes(), testing::ElementsAre(2000, 2000, 2000));
  EXPECT_EQ(test::accuracy(result), 1);
  EXPECT_EQ(result.k_ranking.at(0), result.chosen_k);
  EXPECT_EQ(result.candidate_rows.size(), 5000);
  EXPECT_EQ(result.candidates[0].partition.size(), result.candidate_rows.size());
  EXPECT_THAT(result.remarks.notes, Contains(HasSubstr("chosen on a sample")));
}

TEST(Cluster, MembersGrowWithK) {
  const Result result = cluster(clear_blobs(200), {.preset = "hadjitodorov", .k = 40});
  EXPECT_GT(result.recipe.random_k->most, 40);
  EXPECT_EQ(result.partition.k(), 40);
}

TEST(Cluster, ImpossibleRequestsAreRefusedBeforeAnyWork) {
  const auto attempt = [](const Recipe& recipe, Index max_memory = 0) {
    return [=] {
      const auto no_work = [](std::string_view stage, Index, Index) { EXPECT_EQ(stage, ""); };
      (void)cluster(Table::numeric({6, 1, {1, 1, 2, 2, 3, 3}}), recipe,
                    {.max_memory = max_memory, .progress = no_work});
    };
  };
  EXPECT_THAT(attempt({.k = 4}), refuses_with("cannot form 4 clusters from 3 distinct rows"));
  EXPECT_THAT(attempt({.k = KRange(3, 2)}), refuses_with("write 2:3"));
  EXPECT_THAT(attempt({.consensus = "mean"}), refuses_with("choose from single"));
  EXPECT_THAT(attempt({.members = 0}), refuses_with("--members must be at least 1"));
  EXPECT_THAT(attempt({.k = 2, .k_rule = "lifetime"}), refuses_with("--k-rule needs a range"));
  EXPECT_THAT(attempt({.preset = "hadjitodorov", .noise_share = 0.1}), refuses_with("'noise' among"));
  EXPECT_THAT(attempt({.members = 40'000, .k_rule = "lifetime"}), refuses_with("--members can be at most 32767"));
  EXPECT_THAT(attempt({.k = 2}, 10), refuses_with("--max-memory"));
}

TEST(Cluster, ChangesToARecipeDropWhatTheyLeaveWithoutEffect) {
  const Recipe stored = cluster(clear_blobs(), {.preset = "hadjitodorov", .null_tables = 0}).recipe;
  const Recipe changed = cluster(clear_blobs(), with_changes(stored, {.k = 3, .heuristics = {{"features"}}})).recipe;
  EXPECT_FALSE(changed.k_rule || changed.weak_rounds);
  EXPECT_EQ(changed.members, 120);
}

TEST(Combine, LeavesOutAnObjectThatNoMemberLabels) {
  const Ensemble members({Partition({0, 0, -1, 1, 1}), Partition({5, 5, -1, 2, -1}), Partition({-1, -1, -1, -1, -1})});
  const Result result = combine(members, {.k = 2});
  EXPECT_EQ(result.partition, Partition({0, 0, -1, 1, 1}));
  EXPECT_EQ(result.ensemble.size(), 2);
  EXPECT_THAT(result.remarks.warnings, Contains(HasSubstr("1 object that no clustering labels")));
  EXPECT_THAT([&] { (void)combine(members, {.members = 5}); }, refuses_with("--members does not apply"));
}

}  // namespace
}  // namespace coterie
