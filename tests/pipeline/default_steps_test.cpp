// The steps that a run takes unasked where the table calls for them, and the tables that it leaves alone.

#include <cmath>

#include "coterie/base/random.h"
#include "coterie/distributed/shard.h"
#include "coterie/model/predict.h"
#include "coterie/pipeline/cluster.h"
#include "coterie/pipeline/prepare.h"
#include "coterie/store/members_file.h"
#include "coterie/store/model_file.h"
#include "support/samples.h"

namespace coterie {
namespace {

constexpr int kDraws = 10;

template <class Cell>
Table tabulated(Index rows, Index columns, Cell cell) {
  Matrix<double> values(rows, columns);
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < columns; ++j) values(i, j) = cell(i, j);
  }
  return Table::numeric(std::move(values));
}

std::vector<double> normal_draws(Index count, Random& random) {
  std::vector<double> values(count);
  for (double& value : values) value = random.normal();
  return values;
}

bool takes_step(const Table& table, std::string_view code, const Recipe& recipe = {}) {
  return prepare(table, recipe).remarks.has(code);
}

/// One run of k-means, which shows what the steps have left for any method to find.
Result by_kmeans(const Table& table, int k, Recipe recipe = {}) {
  recipe.preset = "segments";
  recipe.k = k;
  recipe.members = 1;
  recipe.null_tables = 0;
  return cluster(table, recipe);
}

/// The adjusted Rand index between the clusters of the first rows and their numbers modulo k.
double agreement_modulo(const Result& result, Index rows, int k) {
  std::vector<Label> groups(result.partition.size(), kNoLabel);
  for (Label i = 0; i < rows; ++i) groups[i] = i % k;
  return compare(Partition(std::move(groups)), result.partition, "adjusted_rand");
}

/// Three subtypes, each with 20 of 150 genes raised. Half of the samples are four times deeper.
Table counts_of_unequal_depth(int seed) {
  Random random(seed);
  const std::vector<double> genes = normal_draws(150, random);
  return tabulated(42, 150, [&](Index i, Index j) {
    return std::round(std::exp(4 + genes[j] + (0.3 * random.normal())) * (j / 20 == i % 3 ? 3 : 1) * (i < 21 ? 4 : 1));
  });
}

TEST(DefaultSteps, RawCountsAreNormalizedAndLogged) {
  for (int seed = 0; seed < kDraws; ++seed) {
    const Result result = by_kmeans(counts_of_unequal_depth(seed), 3);
    EXPECT_EQ(agreement_modulo(result, 42, 3), 1);
    EXPECT_EQ(result.recipe.normalize, "median-ratio");
    EXPECT_EQ(result.recipe.log, true);
  }
  const Table counts = counts_of_unequal_depth(0);
  EXPECT_LT(agreement_modulo(by_kmeans(counts, 3, {.as_is = true}), 42, 3), 0.5);
  EXPECT_FALSE(takes_step(counts, "taken_as_counts", {.normalize = "none"}));
  EXPECT_EQ(prepare(counts, {.log = false}).plan.recipe().log, false);
  EXPECT_EQ(prepare(counts, {.normalize = "total"}).plan.recipe().log, true);
  EXPECT_FALSE(takes_step(counts, "normalized", {.preset = "monti"}));
  EXPECT_TRUE(takes_step(counts, "raw_counts", {.preset = "monti"}));
}

TEST(DefaultSteps, WeeklySalesPixelsAndRoundedArraysAreNoRawCounts) {
  for (int seed = 0; seed < kDraws; ++seed) {
    Random random(seed);
    const Table sales = tabulated(42, 104, [&](Index shop, Index week) {
      return std::round(300 * std::pow(3, shop % 3) * (1 + (0.4 * std::sin(week / 8.0))) *
                        (0.9 + (0.2 * random.uniform())));
    });
    const Result result = by_kmeans(sales, 3);
    EXPECT_EQ(agreement_modulo(result, 42, 3), 1);
    EXPECT_THAT(result.remarks.warnings, testing::IsEmpty());
    const Table pixels =
        tabulated(42, 144, [&](Index, Index j) { return std::min(255.0, std::round(3.0 * j * random.uniform())); });
    EXPECT_FALSE(takes_step(pixels, "taken_as_counts"));
    const Table arrays =
        tabulated(42, 144, [&](Index, Index j) { return std::max(20.0, std::round(j * std::exp(random.normal()))); });
    EXPECT_FALSE(takes_step(arrays, "taken_as_counts"));
  }
}

/// Logarithms of 120 proteins in three subtypes, of which each lacks 10.
Table proteins_with_blanks(int seed, double detection_limit, double chance_of_blank) {
  Random random(seed);
  const std::vector<double> proteins = normal_draws(120, random);
  return tabulated(36, 120, [&](Index i, Index j) {
    const double x = 25 + (2 * proteins[j]) + (0.7 * random.normal());
    return j / 10 == i % 3 || x < detection_limit || random.uniform() < chance_of_blank ? NAN : x;
  });
}

TEST(DefaultSteps, BlanksAreFilledLowOnlyWhereLowFeaturesHaveMore) {
  int right = 0;
  for (int seed = 0; seed < kDraws; ++seed) {
    const Table table = proteins_with_blanks(seed, 23, 0);
    const Result result = by_kmeans(table, 3);
    right += agreement_modulo(result, 36, 3) == 1 ? 1 : 0;
    EXPECT_EQ(predict(*load_model(save_model(*result.model)), table).labels, result.partition.labels());
    EXPECT_FALSE(takes_step(table, "low_blanks", {.as_is = true}));
    EXPECT_FALSE(takes_step(proteins_with_blanks(seed, 0, 0.1), "low_blanks"));
  }
  EXPECT_GE(right, 9);
}

TEST(DefaultSteps, AFeatureThatANewTableLacksIsNotTakenAsLow) {
  Table table = proteins_with_blanks(0, 23, 0);
  const Result result = by_kmeans(table, 3);
  // Blanks in these say that a sample is of the first subtype. Their absence from the table leaves that in doubt.
  const auto first_ten = table.columns.begin() + 10;
  const double with_blanks = predict(*result.model, table).confidence[0];
  table.columns.erase(table.columns.begin(), first_ten);
  EXPECT_LT(predict(*result.model, table, {.partial = true}).confidence[0], with_blanks);
}

/// Two subtypes in 45 arrays, and then 3 more. Those have the genes in another order or, if sound, a third subtype.
Table arrays_and_three_more(int seed, bool are_sound) {
  Random random(seed);
  const std::vector<double> genes = normal_draws(220, random);
  return tabulated(48, 220, [&](Index i, Index j) {
    const bool is_raised = j / 25 == (i < 45 ? i % 2 : 2);
    return 7 + (2 * genes[i < 45 || are_sound ? j : 219 - j]) + (is_raised ? 2 : 0) + (0.6 * random.normal());
  });
}

TEST(DefaultSteps, FailedArraysAreNamedAndDoNotDecideTheClusters) {
  int right = 0;
  for (int seed = 0; seed < kDraws; ++seed) {
    const Result result = by_kmeans(arrays_and_three_more(seed, false), 2);
    const bool are_named = std::ranges::any_of(
        result.remarks.notes, [](const std::string& note) { return note.find("rows 46, 47, 48.") != note.npos; });
    right += are_named && agreement_modulo(result, 45, 2) == 1 ? 1 : 0;
    EXPECT_FALSE(takes_step(arrays_and_three_more(seed, true), "stray_rows"));
  }
  EXPECT_GE(right, 9);
}

/// Towns of 200, 200, 30 and 20 points, and then so many scattered ones.
Table towns_among(Index scattered, int seed) {
  Random random(seed);
  return tabulated(450 + scattered, 2, [&](Index i, Index j) {
    const Index town = i < 400 ? i % 2 : i < 430 ? 2 : 3;
    return i < 450 ? (10.0 * static_cast<double>((town >> j) & 1)) + (0.5 * random.normal()) : random.uniform(-8, 18);
  });
}

TEST(DefaultSteps, ScatteredRowsAreKeptOutOfTheFitAndSmallTownsAreNot) {
  for (int seed = 0; seed < kDraws; ++seed) {
    const Problem problem = prepare(towns_among(70, seed), {});
    const auto in_towns = std::ranges::count_if(problem.strays, [](const Stray& stray) { return stray.row < 450; });
    EXPECT_LE(in_towns, 5);
    EXPECT_GE(std::ssize(problem.strays) - in_towns, 55);
    EXPECT_THAT(prepare(towns_among(0, seed), {}).strays, testing::IsEmpty());
  }
}

TEST(DefaultSteps, TheTailsOfRoundClustersAreNoScatter) {
  int alarms = 0;
  for (int seed = 0; seed < kDraws; ++seed) {
    Random random(seed);
    const Table table =
        tabulated(1000, 2, [&](Index i, Index j) { return static_cast<double>(4 * ((i >> j) & 1)) + random.normal(); });
    alarms += takes_step(table, "stray_rows") ? 1 : 0;
  }
  EXPECT_LE(alarms, 1);
}

TEST(DefaultSteps, StraysDoNotDependOnTheOrderOfRowsOrColumnsOrOnTheSeed) {
  const Table table = towns_among(70, 0);
  std::vector<Index> order = iota(table.rows());
  Random(1).shuffle(order);
  Table other = table.select(order);
  std::swap(other.columns[0], other.columns[1]);
  std::vector<Index> expected;
  std::vector<Index> found;
  for (const Stray& stray : prepare(table, {}).strays) expected.push_back(stray.row);
  for (const Stray& stray : prepare(other, {.seed = 5}).strays) found.push_back(order[stray.row]);
  EXPECT_THAT(found, testing::UnorderedElementsAreArray(expected));
}

TEST(DefaultSteps, AGrossValueGetsTheNearestClusterInARunItsModelAndItsShards) {
  // The gross rows make the second cluster the largest, so the clusters change their numbers.
  Random random(0);
  const Table table = tabulated(63, 2, [&](Index i, Index j) {
    return i == 0             ? NAN
           : i > 59 && j == 0 ? 5000.0 * static_cast<double>(i)
                              : (10.0 * (i % 2 == 0 || i > 59)) + random.normal();
  });
  const Recipe recipe{.k = 2, .members = 8, .null_tables = 0};
  const Result result = cluster(table, recipe);
  EXPECT_THAT(result.partition.cluster_sizes(), testing::ElementsAre(32, 30));
  for (const Index row : {60, 61, 62}) {
    EXPECT_EQ(result.partition[row], result.partition[2]);
    EXPECT_LE(result.confidence[row], 0.5);
  }
  const std::vector<Label> predicted = predict(*result.model, table).labels;
  for (Index row = 0; row < 60; ++row) EXPECT_EQ(predicted[row], result.partition[row]);
  EXPECT_EQ(join_shards({load_shard(save_shard(fit_shard(table, recipe, 1, 1)))}, {"shard"}).partition,
            result.partition);
}

TEST(DefaultSteps, AnyTwoTimesOfDayThatAreAnHourApartAreEquallyFar) {
  Table table = tabulated(24, 1, [](Index i, Index) { return 5.5 + static_cast<double>(i); });
  table.columns[0].notation = {.day_start = 5, .is_circle = true};
  const Tiles points = prepare(table, {.scale = "none"}).objects.features.select(iota(24));
  for (Index i = 0; i < 24; ++i) {
    const Index next = (i + 1) % 24;
    EXPECT_NEAR(std::hypot(points(i, 0) - points(next, 0), points(i, 1) - points(next, 1)), 1, 0.005) << i;
  }
}

/// Three groups on numbered plates, of which each moves every feature at random.
Table groups_on_plates(Index plates, int seed, const std::string& name) {
  Random random(seed);
  const std::vector<double> shifts = normal_draws(4 * plates, random);
  Table table = tabulated(12 * plates, 5, [&](Index i, Index j) {
    const Index plate = i / 12;
    return j == 4 ? static_cast<double>(1 + plate)
                  : (j == i % 3 ? 8 : 0) + (20 * shifts[(4 * plate) + j]) + random.normal();
  });
  table.columns[4].name = name;
  return table;
}

TEST(DefaultSteps, NumberedBatchesAreLevels) {
  for (int seed = 0; seed < kDraws; ++seed) {
    const Table table = groups_on_plates(12, seed, "tray");
    EXPECT_EQ(agreement_modulo(by_kmeans(table, 3, {.adjust = {{"tray"}}}), 144, 3), 1);
    EXPECT_TRUE(takes_step(table, "batches_as_quantity", {.adjust = {{"tray"}}, .as_is = true}));
  }
  for (const auto& [name, is_batch] : {std::pair("plate_id", true), {"patient_age", false}}) {
    Table table = groups_on_plates(12, 0, name);
    table.columns[4].values = tabulated(144, 1, [](Index i, Index) { return 40 + (i % 12); }).columns[0].values;
    EXPECT_EQ(takes_step(table, "numbered_batches", {.adjust = {{name}}}), is_batch);
  }
}

TEST(DefaultSteps, ThousandsOfBatchesAreEachMovedToTheSameMean) {
  // A design matrix would take 600 MB.
  const Table adjusted = prepare(groups_on_plates(2500, 0, "plate"), {.k = 3, .adjust = {{"plate"}}}).objects.table;
  std::vector<double> means(2500);
  for (Index i = 0; i < adjusted.rows(); ++i) means[i / 12] += adjusted.columns[0].values[i] / 12;
  EXPECT_THAT(means, testing::Each(testing::DoubleNear(means[0], 1e-7)));
}

}  // namespace
}  // namespace coterie
