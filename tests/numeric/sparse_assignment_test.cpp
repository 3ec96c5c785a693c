#include "coterie/numeric/sparse_assignment.h"

#include <gtest/gtest.h>

#include <set>

#include "coterie/base/random.h"
#include "coterie/numeric/assignment.h"

namespace coterie {
namespace {

TEST(SparseAssignment, GainsAsMuchAsTheDenseMethod) {
  Random random(0);
  for (int trial = 0; trial < 300; ++trial) {
    Matrix<double> dense(random.between(1, 25), random.between(1, 25));
    const double density = random.uniform(0.03, 0.6);
    const Index greatest = trial % 2 == 0 ? 2 : 50;
    SparseMatrix sparse;
    for (Index i = 0; i < dense.rows(); ++i) {
      for (Index j = 0; j < dense.columns(); ++j) {
        if (random.chance(density)) sparse.add(j, dense(i, j) = static_cast<double>(random.between(1, greatest)));
      }
      sparse.end_row();
    }
    const auto gain_of = [&](const std::vector<Index>& partners) {
      std::set<Index> taken;
      double gain = 0;
      for (Index i = 0; i < dense.rows(); ++i) {
        if (partners[i] < 0) continue;
        EXPECT_TRUE(taken.insert(partners[i]).second);
        gain += dense(i, partners[i]);
      }
      return gain;
    };
    EXPECT_EQ(gain_of(best_sparse_assignment(sparse, dense.columns())), gain_of(best_assignment(dense))) << trial;
  }
}

}  // namespace
}  // namespace coterie
