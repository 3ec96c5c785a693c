#include "coterie/validate/subsample_stability.h"

#include <gmock/gmock.h>

#include "coterie/base/random.h"

namespace coterie {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;
using testing::IsNan;
using testing::Pair;

double naive_best_jaccard(const Partition& partition, Label cluster, const SubsampleRun& run) {
  double best = 0;
  for (Label other = 0; other < run.partition.k(); ++other) {
    double both = 0;
    double either = 0;
    for (Index i = 0; i < run.partition.size(); ++i) {
      both += partition[run.objects[i]] == cluster && run.partition[i] == other;
      either += partition[run.objects[i]] == cluster || run.partition[i] == other;
    }
    best = std::max(best, both / either);
  }
  return best;
}

TEST(SubsampleStability, JaccardMatchesTheDefinitionWithUnlabelledObjects) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const auto drawn = [&](Index size, Index k) {
      std::vector<Label> labels(size);
      for (Label& label : labels) label = static_cast<Label>(random.between(-1, k - 1));
      return Partition(labels);
    };
    const Partition partition = drawn(60, 3);
    const std::vector<SubsampleRun> runs{{random.sample(60, 48), drawn(48, 2 + (seed % 4))}};
    const SubsampleStability stability = subsample_stability(partition, runs);
    for (Label c = 0; c < 3; ++c) EXPECT_DOUBLE_EQ(stability.jaccard(0, c), naive_best_jaccard(partition, c, runs[0]));
  }
}

TEST(SubsampleStability, WhenTwoClustersMergeTheSmallerHasMoved) {
  const Partition partition({0, 0, 0, 1, 1, 2, -1});
  const std::vector<SubsampleRun> runs{{{0, 1, 2, 3, 4}, Partition({0, 0, 0, 0, 0})},
                                       {{0, 1, 3, 4, 6}, Partition({1, 1, 0, 0, 0})}};
  const SubsampleStability stability = subsample_stability(partition, runs);
  EXPECT_THAT(stability.clusters(), ElementsAre(DoubleEq(0.8), DoubleEq((0.4 + (2.0 / 3)) / 2), IsNan()));
  EXPECT_THAT(stability.objects, ElementsAre(1, 1, 1, 0.5, 0.5, IsNan(), IsNan()));
  EXPECT_THAT(stability.k_shares(), ElementsAre(Pair(1, 0.5), Pair(2, 0.5)));
}

}  // namespace
}  // namespace coterie
