#include "coterie/numeric/assignment.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "coterie/base/random.h"

namespace coterie {
namespace {

double best_by_trying_all(const Matrix<double>& gains) {
  std::vector<Index> order = iota(std::max(gains.rows(), gains.columns()));
  double best = -1e9;
  do {
    double sum = 0;
    for (Index i = 0; i < gains.rows(); ++i) sum += order[i] < gains.columns() ? gains(i, order[i]) : 0;
    best = std::max(best, sum);
  } while (std::next_permutation(order.begin(), order.end()));
  return best;
}

TEST(Assignment, FindsTheBestPairingOfAnyShape) {
  Random random(0);
  for (int trial = 0; trial < 200; ++trial) {
    const Index rows = random.between(1, 6);
    Matrix<double> gains(rows, random.between(1, 6));
    for (double& gain : gains.values()) gain = static_cast<double>(random.between(-3, 6));
    const std::vector<Index> partners = best_assignment(gains);
    double sum = 0;
    std::set<Index> used;
    for (Index i = 0; i < gains.rows(); ++i) {
      if (partners[i] >= 0 && used.insert(partners[i]).second) sum += gains(i, partners[i]);
    }
    ASSERT_EQ(used.size(), std::min(gains.rows(), gains.columns()));
    ASSERT_EQ(sum, best_by_trying_all(gains));
  }
}

}  // namespace
}  // namespace coterie
