#include "coterie/cluster/microaggregation.h"

#include <algorithm>
#include <cmath>

#include "support/samples.h"

namespace coterie {
namespace {

TEST(Microaggregation, PutsEveryRowInOneGroupOfFiveToNine) {
  for (const Index rows : {5, 9, 10, 11, 203}) {
    Random random(rows);
    const RowGroups groups = split_groups(test::small_integers(rows, 4, 0), {iota(rows)}, rows, random);
    std::vector<Index> all;
    for (const std::vector<Index>& group : groups) {
      EXPECT_THAT(std::ssize(group), testing::AllOf(testing::Ge(5), testing::Le(9)));
      all.insert(all.end(), group.begin(), group.end());
    }
    std::ranges::sort(all);
    EXPECT_EQ(all, iota(rows));
  }
}

TEST(Microaggregation, DropsAGrossRowIfFiveRemain) {
  const Matrix<float> points(8, 1, {900, 0, 1, 2, 3, 4, 5, 9});
  EXPECT_EQ(without_gross_rows(points, {{0, 1, 2, 3, 4, 5}, {0, 1, 2, 3, 4}, {1, 2, 3, 4, 5, 6, 7}}),
            (RowGroups{{1, 2, 3, 4, 5}, {0, 1, 2, 3, 4}, {1, 2, 3, 4, 5, 6, 7}}));
}

TEST(Microaggregation, CutsAtAGapAndStopsAtTheNumberOfGroups) {
  Matrix<float> points(30, 1);
  for (Index i = 0; i < 30; ++i) points(i, 0) = static_cast<float>(i < 7 ? i : 100 + i);
  Random random(0);
  EXPECT_THAT(split_groups(points, {iota(30)}, 2, random),
              testing::UnorderedElementsAre(testing::SizeIs(7), testing::SizeIs(23)));
}

TEST(Microaggregation, TwoRoundedMeansDoNotGiveTheRowByWhichTheyDiffer) {
  Random random(0);
  double squared_error = 0;
  for (int trial = 0; trial < 200; ++trial) {
    Matrix<float> points(6, 1);
    for (float& x : points.values()) x = static_cast<float>(random.normal());
    const RowGroups groups{iota(5), iota(6)};
    const Matrix<float> means = rounded_means(points, groups);
    const GroupMoments exact = group_moments(points, groups);
    EXPECT_LE(std::abs(means(0, 0) - exact.means(0, 0)), 0.401 * exact.deviations(0, 0));
    squared_error += std::pow((6 * means(1, 0)) - (5 * means(0, 0)) - points(5, 0), 2) / 200;
  }
  EXPECT_GT(squared_error, 0.5);
}

}  // namespace
}  // namespace coterie
