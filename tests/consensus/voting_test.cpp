#include <nlohmann/json.hpp>

#include "consensus/run.h"
#include "coterie/consensus/functions/least_squares.h"
#include "support/shared.h"

namespace coterie {
namespace {

TEST(LeastSquares, ReachesTheOptimaOfClue) {
  SKIP_WITHOUT_SHARED();
  for (const std::string name : {"tiefree", "ties"}) {
    SCOPED_TRACE(name);
    const auto expected =
        nlohmann::json::parse(test::shared_text("reference/consensus/" + name + "/details.json")).at("least_squares");
    const Ensemble ensemble = test::shared_ensemble(name);
    const int k = expected.at("k");
    const auto loss = [&](EStep* e_step) {
      return ensemble.objects() -
             (least_squares(ensemble, k, e_step, 50, Random(0)).statistics.objective / ensemble.size());
    };
    EXPECT_NEAR(loss(majority_of_votes), expected.at("he_objective").get<double>(), 1e-9);
    EXPECT_NEAR(loss(share_of_votes), expected.at("se_objective").get<double>(), 1e-9);
    EXPECT_EQ(test::run_consensus("least-squares", ensemble, k).partition,
              Partition(expected.at("he_labels").get<std::vector<Label>>()));
  }
}

TEST(Voting, FindsAMajorityThatNoMemberHolds) {
  const Ensemble ensemble(std::vector{Labeling(std::vector{1, 0, 0, 0, 1, 1, 1, 1}),
                                      Labeling(std::vector{1, 0, 1, 1, 0, 0, 0, -1}),
                                      Labeling(std::vector{0, 0, 0, 0, 0, 1, 1, -1})});
  for (const std::string name : {"vote", "sequential-vote", "least-squares"}) {
    EXPECT_EQ(test::run_consensus(name, ensemble, 2).partition, test::in_runs({4, 4})) << name;
  }
}

TEST(Voting, WarnsOfMembersTooFineToPairWhichCumulativeVotingTakes) {
  const Ensemble fine(std::vector{test::in_runs({4, 4, 4, 4, 4, 4}), test::in_runs({2, 4, 6, 2, 4, 6}),
                                  test::in_runs({6, 4, 2, 6, 4, 2})});
  for (const std::string name : {"vote", "sequential-vote", "least-squares"}) {
    EXPECT_THAT(test::run_consensus(name, fine, 2).remarks.warnings, test::mentions("cumulative-vote")) << name;
  }
  const test::Outcome cumulative = test::run_consensus("cumulative-vote", fine, 2);
  EXPECT_EQ(cumulative.partition, test::in_runs({12, 12}));
  EXPECT_THAT(cumulative.remarks.notes, testing::IsEmpty());
}

TEST(Voting, SaysWhenNoMemberCanBeTheReference) {
  const Ensemble coarse(std::vector{test::in_runs({4, 8}), test::in_runs({8, 4})});
  for (const std::string name : {"vote", "cumulative-vote"}) {
    EXPECT_THAT(test::run_consensus(name, coarse, 3).remarks.notes, test::mentions("No member")) << name;
  }
}

TEST(CumulativeVote, ReachesObjectsThatShareNoMemberWithTheReference) {
  // By falling entropy, the member that links the other two comes last.
  const Ensemble chain(std::vector{Partition({0, 0, 1, 1, -1, -1, -1, -1}), Partition({-1, -1, -1, -1, 0, 0, 1, 1}),
                                   Partition({0, 0, 1, -1, 0, -1, 1, -1})});
  EXPECT_EQ(test::run_consensus("cumulative-vote", chain, 2).partition, Partition({0, 0, 1, 1, 0, 0, 1, 1}));
}

}  // namespace
}  // namespace coterie
