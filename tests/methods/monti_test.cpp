#include "coterie/methods/monti/monti.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/random.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/config/resolve.h"
#include "coterie/distance/distances.h"
#include "coterie/pipeline/cluster.h"
#include "support/samples.h"
#include "support/shared.h"

namespace coterie {
namespace {

using test::refuses_with;
using testing::Contains;
using testing::HasSubstr;

/// Three groups whose profiles differ in shape, so that every distance tells them apart.
Table profiles(Index rows = 45, std::uint64_t seed = 0) {
  Random random(seed);
  Matrix<double> values(rows, 12);
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < 12; ++j) values(i, j) = random.normal() + (i % 3 == j % 3 ? 8 : 0);
  }
  return Table::numeric(std::move(values));
}

Partition thirds(Index rows = 45) {
  std::vector<Label> labels(rows);
  for (Index i = 0; i < rows; ++i) labels[i] = static_cast<Label>(i % 3);
  return Partition(labels);
}

Result monti(const Table& table, Recipe recipe) {
  fill_blanks(recipe, {.preset = "monti", .k = {{2, 5}}, .members = 25});
  if (recipe.k_rule != "rcsi") fill_blanks(recipe, {.null_tables = 0});
  return cluster(table, recipe);
}

Table distances_of(const Table& table) {
  const auto square = std::make_shared<Matrix<double>>(Distances(Metric{"pearson"}.fitted(table), {table}).matrix());
  return {.dissimilarities = {{"pearson", square}}};
}

TEST(Monti, FindsClearGroupsWithEveryBaseAndDistance) {
  for (const std::string base : {"kmeans", "pam", "single", "average", "complete", "ward"}) {
    for (const std::string distance : {"pearson", "spearman", "euclidean", "manhattan"}) {
      if (base == "kmeans" && distance == "manhattan") continue;
      for (const double features : {1.0, 0.8}) {
        const Recipe recipe{.k = 3, .base = {{base}}, .feature_share = features, .distance = {{distance}}};
        EXPECT_EQ(monti(profiles(), recipe).partition, thirds()) << base << ' ' << distance;
      }
    }
  }
}

TEST(Monti, EveryKHasItsOwnMembersOnTheSameSubsamples) {
  const Result result = monti(profiles(), {});
  ASSERT_EQ(result.candidates.size(), 4);
  for (const Candidate& candidate : result.candidates) {
    ASSERT_EQ(candidate.ensemble.size(), 25);
    for (Index l = 0; l < 25; ++l) {
      EXPECT_EQ(candidate.ensemble[l].k(), candidate.k);
      EXPECT_EQ(candidate.ensemble[l].labelled(), 36);
      for (Index i = 0; i < 45; ++i) EXPECT_EQ(candidate.ensemble[l][i] == kNoLabel, result.ensemble[l][i] == kNoLabel);
    }
    EXPECT_EQ(candidate.stability->item_consensus.columns(), candidate.k);
    EXPECT_EQ(candidate.stability->cdf.back(), 1);
  }
  EXPECT_EQ(result.recipe.distance->front(), "pearson");
  EXPECT_EQ(result.recipe.scale, "none");
  EXPECT_EQ(cluster(profiles(), result.recipe).recipe, result.recipe);
}

TEST(Monti, DeltaAreasEqualThoseOfConsensusClusterPlus) {
  SKIP_WITHOUT_SHARED();
  const Ensemble by_k = test::shared_ensemble("missing");
  std::vector<Labeling> by_subsample;
  for (Index l = 0; l < 48; ++l) by_subsample.push_back(by_k[(l % 4 * 12) + (l / 4)]);
  Remarks remarks;
  const Plan plan = resolve({.preset = "monti", .k = {{2, 5}}}, profiles(), {}, remarks);
  const std::vector<Candidate> candidates = plan.method->propose(plan, Ensemble(by_subsample), remarks);
  const std::vector<double> expected{0.511452991453, 0.3553921568627, 0.1110882788098, 0.0618457555021};
  for (int i = 0; i < 4; ++i) EXPECT_NEAR(candidates[i].scores.at("delta-area"), expected[i], 1e-9);
}

TEST(Monti, ASingleKGivesWhatItGivesWithinARange) {
  for (const std::string base : {"kmeans", "pam", "average"}) {
    const Result range = monti(profiles(), {.base = {{base}}, .k_rule = "pac"});
    for (const int k : {2, 4}) {
      const Result single = monti(profiles(), {.k = k, .base = {{base}}});
      ASSERT_EQ(single.candidates.size(), 1);
      EXPECT_EQ(single.candidates[0].scores, range.candidates[k - 2].scores) << base;
      EXPECT_EQ(single.partition, range.candidates[k - 2].partition);
    }
  }
}

TEST(Monti, EachRuleChoosesThreeUnderAnyPreset) {
  for (const std::string rule : {"pac", "adjusted-pac", "delta-area", "rcsi"}) {
    for (const std::string preset : {"monti", "hadjitodorov"}) {
      for (const std::uint64_t seed : {0, 1, 2}) {
        const Recipe recipe{.preset = preset, .k = {{1, 5}}, .k_rule = rule, .null_tables = 3};
        const Result result = monti(profiles(45, seed), recipe);
        EXPECT_EQ(result.chosen_k, 3) << rule << ' ' << preset;
        EXPECT_TRUE(result.candidates[2].scores.contains(rule));
      }
    }
  }
}

TEST(Monti, ReadyMadeDissimilaritiesGiveTheSameConsensus) {
  const Result result = monti(distances_of(profiles()), {});
  EXPECT_EQ(result.candidates[2].scores, monti(profiles(), {}).candidates[2].scores);
  EXPECT_EQ(result.partition, thirds());
}

TEST(Monti, ChancesDecideWhatIsDrawn) {
  std::vector<double> rows(45, 1);
  rows[0] = 1e9;
  rows[1] = 0;
  const Result result = monti(profiles(), {.item_chances = rows});
  for (const Labeling& member : result.ensemble) EXPECT_NE(member[0], kNoLabel);
  EXPECT_EQ(result.partition[1], kNoLabel);
  EXPECT_THAT(result.remarks.warnings, Contains(HasSubstr("no clustering labels")));

  // The first feature alone parts the first group from the other two.
  std::vector<double> features(12);
  features[0] = 1;
  const Recipe recipe{.k = 2, .base = {{"kmeans"}}, .feature_share = 0.5, .feature_chances = features};
  const Partition halves = monti(profiles(), recipe).partition;
  for (Index i = 0; i < 45; ++i) EXPECT_EQ(halves[i], i % 3 == 0 ? 1 : 0);
}

TEST(Monti, ASingletonHasNoClusterConsensus) {
  const Result result = monti(Table::numeric({7, 1, {0, 1, 2, 3, 4, 5, 1000}}), {.k = 2, .item_share = 1});
  EXPECT_THAT(result.candidates[0].stability->cluster_consensus, testing::ElementsAre(1, testing::IsNan()));
  EXPECT_TRUE(std::isnan(result.candidates[0].stability->item_consensus(6, 1)));
}

TEST(Monti, WarnsOfAConstantRowUnderPearson) {
  const Table table = Table::numeric({5, 3, {1, 2, 3, 1, 2, 4, 7, 7, 7, 3, 2, 1, 4, 2, 1}});
  for (const std::string base : {"kmeans", "average"}) {
    const Recipe recipe{.k = 2, .base = {{base}}, .distance = {{"pearson"}}};
    EXPECT_THAT(monti(table, recipe).remarks.warnings, Contains(HasSubstr("row 3")));
  }
}

TEST(Monti, NeverPartsEqualRows) {
  const Table table = Table::numeric({8, 1, {1, 1, 1, 1, 5, 5, 5, 9}});
  for (const std::string base : {"kmeans", "pam", "average"}) {
    const Result result = monti(table, {.k = 3, .base = {{base}}});
    EXPECT_EQ(result.partition, Partition({0, 0, 0, 0, 1, 1, 1, 2}));
    EXPECT_THAT(result.candidates[0].stability->cluster_consensus, testing::ElementsAre(1, 1, testing::IsNan()));
  }
  EXPECT_THAT([&] { monti(table, {.k = 4}); }, refuses_with("3 distinct rows"));
}

TEST(Monti, RefusesWhatItCannotDo) {
  const auto with = [](const std::string& field, const std::string& value, Recipe recipe = {},
                       const Table& table = profiles()) {
    std::ranges::find(recipe_fields(), field, &RecipeField::name)->set(recipe, value);
    return [=] { monti(table, recipe); };
  };
  EXPECT_THAT(with("heuristics", "weak"), refuses_with("--heuristics"));
  EXPECT_THAT(with("resampling", "bootstrap"), refuses_with("--resampling"));
  EXPECT_THAT(with("distance", "manhattan", {.base = {{"kmeans"}}}), refuses_with("--base pam"));
  EXPECT_THAT(with("item_chances", "1,2"), refuses_with("2 numbers, but 45 rows"));
  EXPECT_THAT(with("members", "20000"), refuses_with("at most 16383"));
  EXPECT_THAT(with("null_tables", "0", {.k_rule = "rcsi"}), refuses_with("cannot be 0"));
  EXPECT_THAT(with("k_rule", "rcsi", {}, distances_of(profiles())), refuses_with("plain numbers"));
  EXPECT_THAT(with("feature_share", "0.5", {}, distances_of(profiles())), refuses_with("only dissimilarities"));
}

TEST(Monti, DoesNotDependOnTheThreads) {
  const auto on = [](int threads) {
    const Recipe recipe{.preset = "monti",
                        .k = {{2, 4}},
                        .members = 10,
                        .base = {{"kmeans", "pam", "ward"}},
                        .k_rule = "rcsi",
                        .null_tables = 3};
    return cluster(profiles(150), recipe, {.threads = threads}).candidates.back().scores;
  };
  EXPECT_EQ(on(1), on(3));
}

Result resampled(const std::string& resampling, Recipe recipe = {}) {
  recipe.resampling = resampling;
  fill_blanks(recipe, {.preset = "hadjitodorov", .k = 3, .members = 30});
  return cluster(profiles(), recipe);
}

TEST(Resampling, ABootstrapMemberLabelsAllRowsOrOnlyThoseDrawn) {
  EXPECT_EQ(resampled("bootstrap").partition, thirds());
  EXPECT_FALSE(resampled("bootstrap").ensemble.has_missing());
  Index labelled = 0;
  const Result result = resampled("bootstrap", {.unsampled = "missing"});
  for (const Labeling& member : result.ensemble) labelled += member.labelled();
  EXPECT_NEAR(static_cast<double>(labelled) / (30 * 45), 0.636, 0.03);
}

TEST(Resampling, AdaptiveMembersShareOneK) {
  for (const std::string base : {"kmeans", "pam"}) {
    const Result result = resampled("adaptive", {.base = {{base}}});
    EXPECT_EQ(result.partition, thirds());
    EXPECT_EQ(result.ensemble.size(), 30);
    for (const Labeling& member : result.ensemble) EXPECT_EQ(member.k(), 3);
    EXPECT_EQ(cluster(profiles(), result.recipe).confidence, result.confidence);
  }
  EXPECT_THAT([] { resampled("adaptive", {.heuristics = {{"random-k"}}}); }, refuses_with("random-k"));
  EXPECT_THAT([] { resampled("bootstrap", {.heuristics = {{"subsample"}}}); }, refuses_with("subsample"));
}

TEST(Monti, TakesEveryBuiltInBaseClusterer) {
  for (const std::string& base : base_names()) {
    const Result result = monti(profiles(), {.k = 3, .base = {{base}}});
    EXPECT_EQ(result.partition, thirds()) << base;
    EXPECT_NE(result.model, nullptr) << base;
  }
}

}  // namespace
}  // namespace coterie
