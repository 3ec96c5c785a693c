#include <cmath>

#include "coterie/data/generators.h"
#include "coterie/ensemble/base_clusterer.h"
#include "coterie/methods/method.h"
#include "coterie/pipeline/cluster.h"
#include "coterie/pipeline/prepare.h"
#include "coterie/pipeline/solve.h"
#include "coterie/result/trust.h"
#include "coterie/validate/truth.h"
#include "support/samples.h"

namespace coterie {
namespace {

using test::clear_blobs;
using test::refuses_with;
using testing::Contains;
using testing::HasSubstr;

double accuracy(const Table& table, const Result& result) {
  return compare(classes_of(*table.truth), result.partition, "adjusted_rand");
}

TEST(Automatic, FindsShapesAndGroupsAmongNoiseOverSeveralDraws) {
  for (const auto& [name, rows, k] : {std::tuple("rings", 600, 3), {"easy-doughnut", 200, 2}, {"four-gauss", 100, 4}}) {
    double mean = 0;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
      const Table table = generate(name, {.rows = rows, .seed = seed});
      mean += accuracy(table, cluster(table, {.k = k, .seed = seed})) / 4;
    }
    EXPECT_GT(mean, 0.9) << name;
  }
}

TEST(Automatic, ChoosesKForBlobsAndForRings) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const Recipe recipe{.k = {{2, 9}}, .seed = seed, .null_tables = 0};
    const Table blobs = generate("blobs", {.rows = 200, .seed = seed, .features = 6, .clusters = 5});
    EXPECT_EQ(cluster(blobs, recipe).chosen_k, 5);
    EXPECT_EQ(cluster(generate("rings", {.rows = 600, .seed = seed}), recipe).chosen_k, 3) << seed;
  }
}

TEST(Automatic, SaysWhatItLeftOut) {
  EXPECT_THAT(cluster(generate("four-gauss"), {.k = 4}).remarks.notes, Contains(HasSubstr("'x3'")));
}

TEST(Automatic, GivesOneAnswerOnAnyThreadsAndFromItsOwnRecipe) {
  const Table table = generate("difficult-doughnut");
  const Result one = cluster(table, {.k = {{2, 8}}, .null_tables = 0}, {.threads = 1});
  const Result three = cluster(table, one.recipe, {.threads = 3});
  EXPECT_EQ(one.recipe, three.recipe);
  EXPECT_EQ(one.partition, three.partition);
  EXPECT_EQ(one.confidence, three.confidence);
}

TEST(Automatic, StoredMembersGiveTheirLabelsAgain) {
  const Table table = generate("blobs", {.rows = 70, .features = 40, .spread = 9});
  for (const char* base : {"kmeans", "gaussian", "spectral", "paris", "genie", "landmark-ward", "tied-gaussian",
                           "latent-class", "leiden"}) {
    const Problem problem = prepare(table, {.k = 5, .members = 3, .base = {{base}}});
    Remarks remarks;
    for (const Labeling& labeling : fit_members(problem.plan, problem.objects, remarks)) {
      EXPECT_EQ(labeling.member()->base, base);
      EXPECT_EQ(Labeling(label_by_features(*labeling.member(), problem.objects)).labels(), labeling.labels());
    }
  }
}

TEST(Automatic, LabelsEveryRowOfATableLargerThanItsSample) {
  const Table table = clear_blobs(6000);
  EXPECT_EQ(accuracy(table, cluster(table, {.k = 3, .members = 3})), 1);
}

TEST(Automatic, ClustersAMixedTableWithMissingValues) {
  Table table = clear_blobs(120);
  const Partition truth = classes_of(*table.truth);
  Random random(1);
  std::vector<std::string> cells(120);
  for (Index i = 0; i < 120; ++i) cells[i] = random.chance(0.2) ? "" : std::to_string(truth[i]);
  for (Column& column : table.columns) {
    std::vector<double> values(120);
    for (Index i = 0; i < 120; ++i) values[i] = random.chance(0.15) ? std::nan("") : column.values[i];
    column.values = values;
  }
  table.columns.push_back(Column::categorical("kind", cells));
  EXPECT_GT(accuracy(table, cluster(table, {.k = 3})), 0.95);
}

TEST(Automatic, DoesNotSplitGroupsIntoTheCellsOfTheirCategories) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Table table = clear_blobs(240, seed);
    const Partition truth = classes_of(*table.truth);
    Random random(seed);
    for (const double signal : {0.0, 0.6, 0.6}) {
      std::vector<std::string> cells(240);
      for (Index i = 0; i < 240; ++i) cells[i] = std::to_string(random.chance(signal) ? truth[i] : random.below(3));
      table.columns.push_back(Column::categorical("kind", cells));
    }
    EXPECT_EQ(cluster(table, {.k = {{2, 12}}, .null_tables = 0}).partition, truth) << seed;
  }
}

TEST(Automatic, CopesWithTinyAndRepetitiveTables) {
  for (const std::vector<double>& values : {std::vector<double>{1, 2}, {1, 1, 2}, {0, 1, 9, 10}, {5, 5, 5, 7, 7, 9}}) {
    const Table table = Table::numeric({std::ssize(values), 1, values});
    EXPECT_GE(cluster(table).partition.k(), 2);
    EXPECT_EQ(cluster(table, {.k = 1}).partition.k(), 1);
  }
  EXPECT_EQ(cluster(Table::numeric(Matrix<double>(50, 3, 7.0)), {.k = 1}).partition.k(), 1);
}

TEST(Automatic, HardlyDependsOnTheSeedWithFewRowsACluster) {
  double agreement = 0;
  for (std::uint64_t draw = 0; draw < 8; ++draw) {
    const Table table = generate("blobs", {.rows = 28, .seed = draw, .features = 6, .clusters = 4, .spread = 5});
    const Result result = cluster(table, {.k = 4, .seed = 1});
    EXPECT_EQ(cluster(table, result.recipe).partition.labels(), result.partition.labels());
    agreement += compare(result.partition, cluster(table, {.k = 4, .seed = 2}).partition, "adjusted_rand") / 8;
  }
  EXPECT_GT(agreement, 0.85);
}

TEST(Automatic, OptionsForPlainMembersReplaceTheTrials) {
  const Table table = clear_blobs();
  EXPECT_FALSE(
      cluster(table, {.k = 3, .scale = "none", .members = 1, .consensus = "average"}).remarks.has("plain_ensemble"));
  for (const Recipe& recipe : {Recipe{.k = 3, .heuristics = {{"random-k"}}}, Recipe{.k = 3, .base = {{"pam"}}},
                               Recipe{.k = 3, .distance = {{"manhattan"}}}}) {
    const Result result = cluster(table, recipe);
    EXPECT_THAT(result.remarks.notes, Contains(HasSubstr("plain ensemble")));
    EXPECT_EQ(accuracy(table, result), 1);
  }
}

TEST(Automatic, FollowsFeatureWeightsInOrderAndByName) {
  Random random(0);
  Matrix<double> values(200, 2);
  std::vector<Label> columns(200);
  std::vector<Label> rows(200);
  for (Label i = 0; i < 200; ++i) {
    values(i, 0) = (8 * (columns[i] = i % 2)) + random.normal();
    values(i, 1) = (8 * (rows[i] = i / 2 % 2)) + random.normal();
  }
  const Table table = Table::numeric(values);
  EXPECT_EQ(cluster(table, {.k = 2, .feature_weights = {{1, 0.02}}}).partition, Partition(columns));
  const Result named = cluster(table, {.k = 2, .feature_weights = {{50.0}}, .weighted_features = {"x2"}});
  EXPECT_EQ(named.partition, Partition(rows));
  EXPECT_EQ(named.recipe.feature_weights, (std::vector<double>{1, 50}));
  EXPECT_THAT([&] { (void)cluster(table, {.feature_weights = {{2.0}}, .weighted_features = {"x9"}}); },
              refuses_with("'x9'"));
}

TEST(Automatic, OffersBothScalesOfNestedGroups) {
  Random random(0);
  Matrix<double> values(240, 2);
  for (Index i = 0; i < 240; ++i) {
    values(i, 0) = static_cast<double>((60 * (i % 2)) + (i % 6 / 2 == 1 ? 8 : 0)) + random.normal();
    values(i, 1) = (i % 6 / 2 == 2 ? 8 : 0) + random.normal();
  }
  const Result result = cluster(Table::numeric(values), {.k = {{2, 10}}, .null_tables = 0});
  EXPECT_EQ(result.levels.front(), result.partition);
  std::vector<int> ks;
  for (const Partition& level : result.levels) ks.push_back(level.k());
  EXPECT_THAT(ks, testing::IsSupersetOf({2, 6}));
}

TEST(Automatic, LevelsOfManyClustersDifferInScale) {
  // Pieces of one cloud differ at every k.
  const Table cloud = generate("blobs", {.rows = 300, .features = 4, .clusters = 1});
  const Result result = cluster(cloud, {.k = {{12, 30}}, .members = 6, .null_tables = 0});
  ASSERT_GT(result.levels.size(), 1);
  const auto [fewer, more] = std::minmax({result.levels[0].k(), result.levels[1].k()});
  EXPECT_GE(more, 1.5 * fewer);
}

TEST(Automatic, IsFragileWithARivalPartitionAndOnlyThen) {
  // Any halving of a ring is as good as any other.
  Random random(0);
  Matrix<double> values(300, 2);
  for (Index i = 0; i < 300; ++i) {
    values(i, 0) = std::cos(static_cast<double>(i) * 0.020944) + (0.002 * random.normal());
    values(i, 1) = std::sin(static_cast<double>(i) * 0.020944) + (0.002 * random.normal());
  }
  const Result ring = cluster(Table::numeric(values), {.k = 2, .null_tables = 0});
  EXPECT_LT(ring.repeatability.overall, 0.7);
  EXPECT_GT(ring.alternatives.size(), 1);
  EXPECT_EQ(trust_in(ring).rating, "fragile");
  EXPECT_EQ(trust_in(cluster(clear_blobs())).rating, "solid");
}

TEST(Combine, ReachesAsManyClustersAsItsMembersHave) {
  std::vector<Label> labels(180);
  for (Label i = 0; i < 180; ++i) labels[i] = i / 10;
  std::vector<Partition> members;
  for (Label l = 0; l < 10; ++l) {
    std::vector<Label> own = labels;
    own[Index{17} * l] = (own[Index{17} * l] + 5) % 18;
    members.emplace_back(own);
  }
  EXPECT_EQ(combine(Ensemble(members)).partition, Partition(labels));
}

TEST(AutomaticK, ServesOtherPresetsAndNeedsTheData) {
  const Result result = cluster(clear_blobs(), {.preset = "hadjitodorov", .k_rule = "auto", .null_tables = 0});
  EXPECT_EQ(result.chosen_k, 3);
  for (const Candidate& candidate : result.candidates) EXPECT_TRUE(candidate.scores.contains("auto"));
  EXPECT_THAT([&] { (void)combine(result.ensemble, {.k_rule = "auto"}); }, refuses_with("needs the data"));
}

TEST(SizeFloor, ASmallClusterJoinsTheOneThatItIsMostOftenWith) {
  const Partition fine({0, 0, 0, 0, 1, 1, 1, 2});
  const Ensemble members({fine, fine, Partition({0, 0, 0, 0, 1, 1, 1, 1})});
  EXPECT_EQ(combine(members, {.k = 3}).partition, fine);
  const Result result = combine(members, {.k = 3, .min_cluster_size = 2});
  EXPECT_EQ(result.partition, Partition({0, 0, 0, 0, 1, 1, 1, 1}));
  EXPECT_THAT(result.remarks.warnings, Contains(HasSubstr("at least 2 objects")));
  const auto too_large = [&] { (void)combine(members, {.k = 3, .min_cluster_size = 3}); };
  EXPECT_THAT(too_large, refuses_with("--min-cluster-size"));
}

}  // namespace
}  // namespace coterie
