#include "coterie/select_k/k_rules.h"

#include <algorithm>

#include "coterie/pipeline/cluster.h"
#include "support/samples.h"

namespace coterie {
namespace {

TEST(KRules, EachRanksItsChoiceFirstAndNoKTwice) {
  const Table table = test::clear_blobs(45);
  for (const KRule& rule : k_rules()) {
    const Result result = cluster(table, {.preset = "monti",
                                          .k = {{2, 6}},
                                          .members = 10,
                                          .base = {{"kmeans"}},
                                          .k_rule = std::string(rule.name),
                                          .null_tables = 2});
    std::vector<int> ranking = result.k_ranking;
    ASSERT_GE(ranking.size(), 2) << rule.name;
    EXPECT_EQ(ranking.front(), result.chosen_k) << rule.name;
    std::ranges::sort(ranking);
    EXPECT_EQ(std::ranges::adjacent_find(ranking), ranking.end()) << rule.name;
  }
  EXPECT_THAT(cluster(table, {.k = 3}).k_ranking, testing::IsEmpty());
}

TEST(KRules, DeltaAreaRanksByTheElbowAndNotByTheNearestScore) {
  const Table table = test::clear_blobs(30);
  const Objects objects(table, Encoding::fit(table, Scale::none));
  std::vector<Candidate> candidates;
  // Over the greatest gain after each, these are 1.25, 4, 5, 1.33 and undefined.
  for (const double gain : {0.5, 0.4, 0.1, 0.02, 0.015}) {
    candidates.push_back({.k = 2 + static_cast<int>(candidates.size()),
                          .partition = Partition(std::vector<Label>(30)),
                          .scores = {{"delta-area", gain}},
                          .stability = Stability()});
  }
  const Plan plan{.k = {2, 6}};
  Remarks remarks;
  const KRule& rule = *std::ranges::find(k_rules(), "delta-area", &KRule::name);
  EXPECT_THAT(rule.rank({plan, candidates, &objects, remarks}), testing::ElementsAre(4, 3, 5, 2));
}

}  // namespace
}  // namespace coterie
