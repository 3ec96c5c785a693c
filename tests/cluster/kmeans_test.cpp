#include "coterie/cluster/kmeans.h"

#include <numeric>
#include <set>

#include "coterie/kernels/centres.h"
#include "coterie/kernels/linear.h"
#include "support/machine.h"
#include "support/samples.h"

namespace coterie {
namespace {

using test::small_integers;

double squared_distance(std::span<const float> a, std::span<const float> b) {
  double sum = 0;
  for (std::size_t f = 0; f < a.size(); ++f) sum += (a[f] - b[f]) * (a[f] - b[f]);
  return sum;
}

std::vector<Label> naive_nearest(const Matrix<float>& rows, const Matrix<float>& centres) {
  std::vector<Label> labels(rows.rows());
  for (Index i = 0; i < rows.rows(); ++i) {
    for (Label c = 1; c < centres.rows(); ++c) {
      if (squared_distance(rows.row(i), centres.row(c)) < squared_distance(rows.row(i), centres.row(labels[i]))) {
        labels[i] = c;
      }
    }
  }
  return labels;
}

Matrix<float> naive_lloyd(const Matrix<float>& rows, Matrix<float> centres, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    const std::vector<Label> labels = naive_nearest(rows, centres);
    for (Label c = 0; c < centres.rows(); ++c) {
      const auto size = static_cast<double>(std::count(labels.begin(), labels.end(), c));
      for (Index f = 0; f < rows.columns() && size > 0; ++f) {
        double sum = 0;
        for (Index i = 0; i < rows.rows(); ++i) sum += labels[i] == c ? rows(i, f) : 0;
        centres(c, f) = static_cast<float>(sum / size);
      }
    }
  }
  return centres;
}

TEST(Kmeans, KernelsMatchTheirDefinitionsAroundVectorBoundaries) {
  test::on_every_instruction_set([] {
    for (const Index objects : {1, 63, 64, 65, 130}) {
      for (const auto& [features, k] : {std::pair{1, 1}, {2, 3}, {5, 4}, {16, 6}, {17, 9}}) {
        const Matrix<float> rows = small_integers(objects, features, 1);
        const Matrix<float> centres = small_integers(k, features, 2);
        const Tiles data(rows);
        const std::vector<Label> nearest = naive_nearest(rows, centres);
        EXPECT_EQ(nearest_centres(data, centres), nearest);

        std::vector<float> distances(data.lanes());
        kernels::squared_distances(data, centres.row(0).data(), distances.data());
        Tiles projected(objects, k);
        kernels::project(data, centres, projected);
        double total = 0;
        for (Index i = 0; i < objects; ++i) {
          const auto row = rows.row(i);
          ASSERT_EQ(distances[i], squared_distance(row, centres.row(0)));
          ASSERT_EQ(projected(i, k - 1), std::inner_product(row.begin(), row.end(), centres.row(k - 1).begin(), 0.0));
          total += squared_distance(row, centres.row(nearest[i]));
        }
        EXPECT_EQ(inertia(data, {nearest, centres}), total);
      }
    }
  });
}

TEST(Kmeans, LloydFollowsTheTextbookRoundByRound) {
  test::on_every_instruction_set([] {
    for (const int rounds : {1, 2, 30}) {
      Random random(rounds);
      Matrix<float> rows(150, 7);
      for (float& x : rows.values()) x = static_cast<float>(random.normal());
      const Tiles data(rows);
      const Matrix<float> start = random_centres(data, 6, random);
      const KmeansResult fit = lloyd(data, start, rounds);
      const Matrix<float> expected = naive_lloyd(rows, start, rounds);
      for (Index at = 0; at < 6 * 7; ++at) ASSERT_NEAR(fit.centres.values()[at], expected.values()[at], 1e-5);
      EXPECT_EQ(fit.labels, naive_nearest(rows, expected));
      EXPECT_EQ(fit.converged, rounds == 30);
    }
  });
}

TEST(Kmeans, StartsAreDistinctEvenAmongDuplicates) {
  Matrix<float> rows(500, 1);
  rows(100, 0) = 1;
  rows(499, 0) = 2;
  const Tiles data(rows);
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed);
    for (const Matrix<float>& centres : {random_centres(data, 5, random), kmeans_plus_plus(data, 5, random)}) {
      EXPECT_THAT(std::multiset(centres.values().begin(), centres.values().end()), testing::ElementsAre(0, 1, 2));
    }
  }
}

TEST(Kmeans, MoreStartsAreNoWorseAndThreadsChangeNothing) {
  const Tiles data(small_integers(300, 3, 4));
  const auto best = [&] { return kmeans(data, 8, Random(5)); };
  EXPECT_LE(inertia(data, best()), inertia(data, kmeans(data, 8, Random(5), {.starts = 1})));
  EXPECT_EQ(test::with_threads(1, best).labels, test::with_threads(3, best).labels);
}

}  // namespace
}  // namespace coterie
