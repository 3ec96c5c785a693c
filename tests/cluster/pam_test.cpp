#include "coterie/cluster/pam.h"

#include <algorithm>

#include "support/machine.h"
#include "support/squares.h"

namespace coterie {
namespace {

using Medoids = std::vector<Index>;

double loss_of(const Matrix<double>& square, const Medoids& medoids) {
  double loss = 0;
  for (Index i = 0; i < square.rows(); ++i) {
    loss += square(i, std::ranges::min(medoids, {}, [&](Index m) { return square(i, m); }));
  }
  return loss;
}

/// The best that can be done by changing the medoid at one of the positions from `first` on.
Medoids best_change(const Matrix<double>& square, const Medoids& medoids, std::size_t first) {
  Medoids best = medoids;
  double least = loss_of(square, best);
  for (std::size_t m = first; m < medoids.size(); ++m) {
    for (Medoids trial = medoids; const Index candidate : iota(square.rows())) {
      trial[m] = candidate;
      if (const double loss = loss_of(square, trial); loss < least) best = trial, least = loss;
    }
  }
  return best;
}

Medoids textbook_build(const Matrix<double>& square, int k) {
  Medoids medoids;
  for (int m = 0; m < k; ++m) {
    medoids.push_back(0);
    medoids = best_change(square, medoids, m);
  }
  return medoids;
}

Medoids textbook_swap(const Matrix<double>& square, Medoids medoids) {
  for (Medoids before; before != medoids;) before = std::exchange(medoids, best_change(square, medoids, 0));
  return medoids;
}

TEST(Pam, BuildsAsTheTextbookDoesAndEndsWhereSwapFindsNothing) {
  for (const Index n : {9, 33, 41}) {
    for (const Index steps : {6, 1000}) {
      const Matrix<double> square = test::random_square(n, n, steps);
      for (const int k : {1, 2, 5}) {
        const Medoids built = textbook_build(square, k);
        test::on_every_instruction_set([&] {
          EXPECT_EQ(build_medoids(square, k), built);
          const PamResult result = pam(square, k);
          EXPECT_EQ(result.loss, loss_of(square, result.medoids));
          EXPECT_EQ(best_change(square, result.medoids, 0), result.medoids);
          double labelled = 0;
          for (Index i = 0; i < n; ++i) labelled += square(i, result.medoids[result.labels[i]]);
          EXPECT_EQ(labelled, result.loss);
        });
      }
    }
  }
}

TEST(Pam, IsOnAverageAsGoodAsBuildAndSwap) {
  double ratios = 0;
  for (int seed = 0; seed < 30; ++seed) {
    const Matrix<double> square = test::random_square(24, seed);
    ratios += pam(square, 4).loss / loss_of(square, textbook_swap(square, textbook_build(square, 4)));
  }
  EXPECT_LT(ratios / 30, 1.01);
}

TEST(Pam, CountsAnObjectAsOftenAsItsSize) {
  const Matrix<double> square = test::random_square(40, 1);
  std::vector<Index> sizes;
  std::vector<Index> copies;
  for (Index i = 0; i < 40; ++i) sizes.push_back(1 + (i * i % 7)), copies.insert(copies.end(), sizes.back(), i);
  const Matrix<double> repeated = test::tabulate(std::ssize(copies), std::ssize(copies),
                                                 [&](Index i, Index j) { return square(copies[i], copies[j]); });
  PamResult result = pam(square, 3, sizes);
  for (Index& medoid : result.medoids) medoid = std::ranges::find(copies, medoid) - copies.begin();
  EXPECT_EQ(result.loss, loss_of(repeated, result.medoids));
  EXPECT_EQ(best_change(repeated, result.medoids, 0), result.medoids);
}

TEST(Pam, FindsNoMoreClustersThanThereAreDifferentObjects) {
  const PamResult result = pam(test::tabulate(6, 6, [](Index i, Index j) { return (i + j) % 2; }), 4);
  EXPECT_EQ(result.labels, (std::vector<Label>{0, 1, 0, 1, 0, 1}));
  EXPECT_EQ(pam(Matrix<double>(1, 1), 1).medoids, Medoids{0});
}

}  // namespace
}  // namespace coterie
