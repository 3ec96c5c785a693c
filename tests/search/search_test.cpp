#include "coterie/search/search.h"

#include <algorithm>
#include <cmath>

#include "coterie/data/generators.h"
#include "coterie/search/evolution.h"
#include "coterie/search/pool.h"
#include "support/samples.h"

namespace coterie {
namespace {

using testing::ElementsAre;

const SearchOptions kBrief{.population = 4, .generations = 2, .runs = 1, .fresh_runs = 3};

TEST(Search, DecodesAChromosome) {
  EXPECT_THAT(Individual{"111101000101"}.heuristics(),
              ElementsAre("subsample", "weak", "projection", "features", "random-k"));
  EXPECT_EQ(Individual{"111101000101"}.members(), 120);
  EXPECT_EQ(Individual{"000000000000"}.members(), 5);
}

TEST(Search, EvolutionClimbsAndNeverLosesItsBest) {
  double final_fitness = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Index scored = 0;
    const History history = evolve({}, Random(seed), [&](std::span<Individual> individuals, int) {
      for (Individual& one : individuals) one.fitness = static_cast<double>(std::ranges::count(one.chromosome, '1'));
      scored += std::ssize(individuals);
    });
    ASSERT_EQ(scored, 310);
    for (std::size_t g = 1; g < history.size(); ++g) ASSERT_GE(history[g][0].fitness, history[g - 1][0].fitness);
    final_fitness += history.back()[0].fitness / 20;
  }
  // The best of 310 blind draws averages 10.7.
  EXPECT_GT(final_fitness, 11.6);
}

TEST(Search, IsRepeatableOnAnyThreadsAndEndsWithTheWinnersRecipe) {
  const Table table = generate("four-gauss");
  const SearchResult one = search(table, {}, kBrief, {.threads = 1});
  const SearchResult three = search(table, {}, kBrief, {.threads = 3});
  EXPECT_EQ(one.best.chromosome, three.best.chromosome);
  EXPECT_EQ(one.fresh, three.fresh);
  EXPECT_EQ(one.result.partition.k(), 4);
  EXPECT_EQ(one.result.recipe.members, one.best.members());
  EXPECT_EQ(one.result.recipe.heuristics, one.best.heuristics());
}

TEST(Search, TheWinnersFitnessIsOptimistic) {
  double excess = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const SearchResult found =
        search(generate("difficult-doughnut", {.rows = 40, .seed = seed}), {.seed = seed}, kBrief);
    excess += found.best.fitness - found.fresh;
  }
  EXPECT_GT(excess, 0);
}

TEST(Search, UsesOnlyTheRowsThatHaveALabel) {
  Table table = test::clear_blobs(60);
  std::vector<double> classes(60, NAN);
  for (Index i = 0; i < 60; i += 5) classes[i] = table.truth->values[i];
  table.truth->values = classes;
  const SearchResult found = search(table, {}, kBrief);
  EXPECT_EQ(found.best.fitness, 1);
  EXPECT_EQ(found.result.partition.size(), 60);
}

TEST(Search, RefusesWhatItCannotUse) {
  const Table table = test::clear_blobs();
  EXPECT_THAT([&] { (void)search(table, {.members = 10}); }, test::refuses_with("chooses --heuristics and --members"));
  EXPECT_THAT([&] { (void)search(table, {}, {.fitness = "entropy_a"}); }, test::refuses_with("unknown fitness"));
  EXPECT_THAT([&] { (void)search(table, {.k = KRange(2, 5)}); }, test::refuses_with("one k"));
}

TEST(Pool, MatchesAWorkedExample) {
  std::vector<Individual> pool(6, {"110000000000"});
  pool.insert(pool.end(), 3, {"001000000000"});
  pool.push_back({"101000000000"});
  const PoolAnalysis analysis = analyse_pool(pool);
  EXPECT_DOUBLE_EQ(analysis.shares[0].share, 0.7);
  EXPECT_NEAR(analysis.shares[0].lower, 0.7 - (1.96 * std::sqrt(0.021)), 1e-12);
  EXPECT_THAT(analysis.counts, ElementsAre(0, 3, 7, 0, 0, 0, 0, 0));
  EXPECT_THAT(analysis.combinations[1].heuristics, ElementsAre("subsample", "weak"));
  EXPECT_DOUBLE_EQ(analysis.combinations[1].share, 0.6);
  EXPECT_DOUBLE_EQ(analysis.correlations(1, 2), -1);
  EXPECT_TRUE(std::isnan(analysis.correlations(0, 6)));
  // From scipy.stats.chisquare.
  EXPECT_NEAR(analysis.chi_squared, 36.32380952380952, 1e-9);
  EXPECT_NEAR(analysis.p_value, 6.29730722324207e-06, 1e-14);
}

}  // namespace
}  // namespace coterie
