// What every row of the table of consensus functions must do.

#include "coterie/consensus/functions.h"

#include <algorithm>
#include <set>

#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/validate/compare.h"
#include "support/machine.h"
#include "support/samples.h"

namespace coterie {
namespace {

class EveryFunction : public testing::TestWithParam<std::string> {
 protected:
  static std::vector<Partition> run(const Ensemble& ensemble, KRange k, int restarts = 2) {
    Remarks remarks;
    return find_consensus(GetParam(), ensemble, {k, restarts}, remarks).partitions;
  }
  static bool is_one_of(const std::set<std::string>& names) { return names.contains(GetParam()); }
};

Partition in_turn(Index objects, int k) {
  std::vector<Label> labels(objects);
  for (Index i = 0; i < objects; ++i) labels[i] = static_cast<Label>(i % k);
  return Partition(labels);
}

TEST_P(EveryFunction, LabelsEveryObjectOfDegenerateEnsembles) {
  const Partition left({0, 0, 1, -1, -1, -1});
  const Partition right({-1, -1, -1, 0, 1, 1});
  const std::vector<Ensemble> ensembles{Ensemble(std::vector{in_turn(1, 1)}),
                                        Ensemble(std::vector(2, in_turn(2, 2))),
                                        Ensemble(std::vector(3, in_turn(6, 1))),
                                        Ensemble(std::vector(3, in_turn(6, 6))),
                                        Ensemble(std::vector{in_turn(7, 1), in_turn(7, 7), in_turn(7, 2)}),
                                        Ensemble(std::vector{left, right}),
                                        test::sample_ensemble({.objects = 9, .members = 1}),
                                        test::sample_ensemble({.objects = 9, .members = 4, .missing = 0.7})};
  for (std::size_t e = 0; e < ensembles.size(); ++e) {
    const int n = static_cast<int>(ensembles[e].objects());
    const std::vector<Partition> partitions = run(ensembles[e], {1, n});
    ASSERT_EQ(std::ssize(partitions), n);
    for (int k = 1; k <= n; ++k) {
      SCOPED_TRACE(testing::Message() << "ensemble " << e << ", k = " << k);
      EXPECT_EQ(partitions[k - 1].size(), n);
      EXPECT_LE(partitions[k - 1].k(), k);
      EXPECT_THAT(partitions[k - 1].labels(), testing::Each(testing::Ge(0)));
    }
  }
}

TEST_P(EveryFunction, ReturnsWhatOneMemberOrAllSay) {
  const Partition groups = in_turn(24, 4);
  for (const int members : {1, 5}) EXPECT_EQ(run(Ensemble(std::vector(members, groups)), 4)[0], groups) << members;
}

TEST_P(EveryFunction, TakesMembersWithMoreThan255Clusters) {
  const Partition groups = in_turn(300, 2);
  EXPECT_EQ(run(Ensemble(std::vector{groups, in_turn(300, 260), groups, groups}), 2)[0], groups);
}

TEST_P(EveryFunction, KeepsIdenticalObjectsTogetherUnlessItMustFillKClusters) {
  const Partition groups = in_turn(24, 3);
  const Partition found = run(Ensemble(std::vector(4, groups)), 4)[0];
  if (is_one_of({"cspa", "hgpa"})) {
    EXPECT_EQ(found.k(), 4);
  } else {
    EXPECT_EQ(found, groups);
  }
}

TEST_P(EveryFunction, FindsThreeGroupsThroughNoiseMissingLabelsAndUnequalK) {
  const auto mean_agreement = [](double signal) {
    double agreement = 0;
    for (const std::uint64_t seed : {0, 1, 2, 3}) {
      const Ensemble ensemble = test::sample_ensemble(
          {.objects = 60, .members = 20, .missing = 0.2 * (seed % 2), .signal = signal, .seed = seed});
      agreement += compare(in_turn(60, 3), run(ensemble, 3, 5)[0], "adjusted_rand") / 4;
    }
    return agreement;
  };
  EXPECT_GT(mean_agreement(0.97), 0.97);
  // More noise splits nearly every cluster, and hgpa counts only whole ones, so it does worse than the others.
  EXPECT_GT(mean_agreement(0.85), is_one_of({"hgpa"}) ? 0.9 : 0.97);
}

TEST_P(EveryFunction, GivesTheSameOnOneThreadAndOnThree) {
  for (const double missing : {0.0, 0.3}) {
    const Ensemble ensemble = test::sample_ensemble({.objects = 70, .missing = missing, .signal = 0.3});
    for (const KRange k : {KRange(4), KRange(2, 3)}) {
      const auto compute = [&] { return run(ensemble, k, 3); };
      EXPECT_EQ(test::with_threads(1, compute), test::with_threads(3, compute));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Table, EveryFunction, testing::ValuesIn(names_of(consensus_functions())), [](auto info) {
  std::ranges::replace(info.param, '-', '_');
  return info.param;
});

TEST(LinearFunctions, LabelEveryObjectBeyondTheirSampleAndSaySo) {
  const Ensemble ensemble = test::sample_ensemble({.objects = 18'000, .members = 6, .missing = 0.1, .signal = 0.97});
  for (const std::string name :
       {"mcla", "hbgf", "vote", "sequential-vote", "cumulative-vote", "least-squares", "qmi", "mixture", "lwgp"}) {
    SCOPED_TRACE(name);
    Remarks remarks;
    const auto compute = [&] { return find_consensus(name, ensemble, {3, 3}, remarks).partitions[0]; };
    const Partition found = test::with_threads(1, compute);
    EXPECT_EQ(found, test::with_threads(3, compute));
    EXPECT_GT(compare(in_turn(18'000, 3), found, "adjusted_rand"), 0.99);
    EXPECT_THAT(remarks.notes, testing::Contains(testing::HasSubstr("all 18000 objects")));
  }
}

TEST(ConsensusBudget, EveryFunctionRefusesWhatNoSampleCouldFitAndItsCostGrowsWithTheObjects) {
  const Ensemble ensemble = test::sample_ensemble({});
  const RunScope scope({.max_memory = 1000});
  for (const ConsensusFunction& function : consensus_functions()) {
    Remarks remarks;
    EXPECT_THAT([&] { (void)find_consensus(function.name, ensemble, {.k = 3}, remarks); },
                test::refuses_with("--max-memory"));
    const ConsensusSize size{.objects = 9000, .members = 100, .clusters = 1200, .k = 5};
    EXPECT_LT(function.cost(size.on(900)).bytes, function.cost(size).bytes) << function.name;
  }
}

}  // namespace
}  // namespace coterie
