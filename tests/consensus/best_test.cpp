#include "consensus/run.h"
#include "coterie/base/parallel.h"
#include "coterie/validate/anmi.h"

namespace coterie {
namespace {

TEST(BestConsensus, HasTheHighestAnmiAndNamesTheWinner) {
  const Ensemble ensemble = test::sample_ensemble({.missing = 0.1});
  const test::Outcome best = test::run_consensus("best", ensemble, 3);
  std::string winner;
  for (const ConsensusFunction& function : consensus_functions()) {
    const Partition found = test::run_consensus(std::string(function.name), ensemble, 3).partition;
    EXPECT_LE(anmi(ensemble, found), anmi(ensemble, best.partition)) << function.name;
    if (winner.empty() && found == best.partition) winner = function.name;
  }
  EXPECT_THAT(best.remarks.notes, test::mentions("'" + winner + "' won"));
  EXPECT_THAT(best.remarks.warnings, test::mentions("disagree"));
}

TEST(BestConsensus, LeavesOutWhatDoesNotFitAndSaysSo) {
  const RunScope scope({.max_memory = 60'000});
  const test::Outcome best = test::run_consensus("best", test::sample_ensemble({.objects = 90, .signal = 0.9}), 3);
  EXPECT_THAT(best.remarks.notes, test::mentions("cspa, hgpa"));
  EXPECT_THAT(best.remarks.warnings, testing::IsEmpty());
}

}  // namespace
}  // namespace coterie
