#include <map>

#include "coterie/data/generators.h"
#include "coterie/pipeline/cluster.h"
#include "coterie/pipeline/distances.h"
#include "support/samples.h"

namespace coterie {
namespace {

using Names = std::vector<std::string>;
using test::refuses_with;
using testing::Contains;
using testing::HasSubstr;

Table as_dissimilarities(const Table& table) {
  return {.dissimilarities = {{"d", std::make_shared<const Matrix<double>>(distances(table).square)}},
          .truth = table.truth};
}

TEST(Pelka, RecoversThePapersFourSetsAndTheirK) {
  constexpr int kSeeds = 50;
  for (const auto& [name, k, least] :
       {std::tuple("elongated", 3, 0.97), {"five-gauss", 5, 0.98}, {"cuboids", 4, 0.87}, {"smiley", 4, 0.92}}) {
    double mean = 0;
    std::map<int, int> chosen;
    for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
      const Result result =
          cluster(generate(name, {.seed = seed}), {.preset = "pelka", .seed = seed, .null_tables = 0});
      mean += test::accuracy(result) / kSeeds;
      ++chosen[result.chosen_k];
    }
    EXPECT_GE(mean, least) << name;
    EXPECT_GT(chosen[k], kSeeds / 2) << name;
  }
}

TEST(Pelka, GivesOneAnswerOnAnyThreadsAndFromItsOwnRecipe) {
  const Table table = generate("smiley");
  for (const char* preset : {"pelka", "single-method", "de-carvalho"}) {
    const Result result = cluster(table, {.preset = preset, .k = {{2, 5}}, .null_tables = 0}, {.threads = 1});
    const Result again = cluster(table, result.recipe, {.threads = 3});
    EXPECT_EQ(again.recipe, result.recipe);
    EXPECT_EQ(again.partition, result.partition);
    EXPECT_EQ(again.confidence, result.confidence);
  }
}

TEST(Pelka, GivesTheSameOnItsDistancesReadyMade) {
  const Table table = generate("cuboids");
  const Recipe recipe{.preset = "pelka", .k = 4};
  EXPECT_EQ(cluster(as_dissimilarities(table), recipe).confidence, cluster(table, recipe).confidence);
}

TEST(MembersOnDistances, TakeThePlaceOfAPresetsMembersOnFeatures) {
  const Table table = test::clear_blobs();
  for (const char* preset : {"auto", "hadjitodorov"}) {
    const Result ready = cluster(as_dissimilarities(table), {.preset = preset, .k = 3});
    EXPECT_EQ(test::accuracy(ready), 1);
    EXPECT_THAT(ready.remarks.notes, Contains(HasSubstr("ready-made")));
    const Result named = cluster(table, {.preset = preset, .k = 3, .distance = Names{"manhattan"}});
    EXPECT_EQ(test::accuracy(named), 1);
    EXPECT_THAT(*named.recipe.base, Contains("pam"));
  }
}

TEST(MembersOnDistances, RefuseOptionsThatContradictThem) {
  const Table table = test::clear_blobs();
  const Table ready = as_dissimilarities(table);
  const auto running = [](const Table& given, const Recipe& recipe) {
    return [&given, recipe] { (void)cluster(given, recipe); };
  };
  EXPECT_THAT(running(ready, {.base = Names{"pam", "kmeans"}}), refuses_with("--base kmeans needs features"));
  EXPECT_THAT(running(ready, {.distance = Names{"gower"}}), refuses_with("ready-made"));
  EXPECT_THAT(running(table, {.k = 3, .base = Names{"kmeans"}, .distance = Names{"gower"}}),
              refuses_with("--distance needs"));
  EXPECT_THAT(running(table, {.preset = "pelka", .distance = Names{"hausdorff"}, .gamma = 0.1}),
              refuses_with("--gamma needs"));
  EXPECT_THAT(running(table, {.preset = "pelka", .distance = Names{"gower", "cosine"}}), refuses_with("de-carvalho"));
  EXPECT_THAT(running(table, {.preset = "single-method", .k_rule = "lifetime"}), refuses_with("no consensus"));
}

TEST(IndicesForK, EachFindsClearClusters) {
  const Table table = test::clear_blobs();
  for (const char* rule : {"silhouette", "baker-hubert", "hubert-levin", "vote"}) {
    for (const char* preset : {"hadjitodorov", "single-method", "de-carvalho"}) {
      const Result result = cluster(table, {.preset = preset, .k = {{2, 5}}, .k_rule = rule, .null_tables = 0});
      EXPECT_EQ(result.chosen_k, 3) << rule << preset;
      EXPECT_TRUE(result.candidates[0].scores.contains(rule));
    }
    const Ensemble members = test::sample_ensemble({.objects = 60, .members = 40, .signal = 0.7});
    EXPECT_EQ(combine(members, {.k_rule = rule}).chosen_k, 3) << rule;
    EXPECT_EQ(combine(members, {.k_rule = rule, .index_on = "rows"}).chosen_k, 3) << rule;
  }
}

TEST(IndicesForK, TheVoteGoesToTheMajorityOrElseTheSilhouette) {
  std::map<int, int> outcomes;
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    const Table table = generate("cuboids", {.rows = 50, .seed = seed});
    const auto k_by = [&](const char* rule) {
      return cluster(table, {.preset = "single-method", .k_rule = rule, .null_tables = 0}).chosen_k;
    };
    const int silhouette = k_by("silhouette");
    const int gamma = k_by("baker-hubert");
    const int c = k_by("hubert-levin");
    EXPECT_EQ(k_by("vote"), gamma == c ? gamma : silhouette);
    ++outcomes[gamma != c ? 0 : gamma != silhouette ? 1 : 2];
  }
  EXPECT_GT(outcomes[0] * outcomes[1], 0);
}

}  // namespace
}  // namespace coterie
