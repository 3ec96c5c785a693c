#include "coterie/report/graph_layout.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "coterie/base/random.h"

namespace coterie {

Matrix<double> graph_layout(const Matrix<Label>& neighbours, const Matrix<double>& start) {
  constexpr int kRounds = 150;
  constexpr int kRandomPairs = 4;  // For each link. More spread the points more evenly, and part the groups less.
  constexpr double kStartingRadius = 10;
  constexpr double kSoftening = 0.05;  // It bounds the push between two points that nearly coincide.
  const Index n = start.rows();
  double radius = 1e-300;
  for (const double x : start.values()) radius = std::max(radius, std::abs(x));
  Random random(0);
  Matrix<double> places = start;
  for (double& x : places.values()) x = (kStartingRadius * x / radius) + (1e-3 * random.normal());

  double* const coordinates = places.values().data();
  for (int round = 0; round < kRounds; ++round) {
    const double rate = 1 - (static_cast<double>(round) / kRounds);
    for (Index i = 0; i < n; ++i) {
      double* const own = coordinates + (2 * i);
      const auto step = [&](Index j, bool is_linked) {
        double* const other = coordinates + (2 * j);
        const double dx = own[0] - other[0];
        const double dy = own[1] - other[1];
        const double square = (dx * dx) + (dy * dy);
        const double push = rate * (is_linked ? -0.5 : 0.5 / (kSoftening + square)) / (1 + square);
        own[0] += push * dx;
        own[1] += push * dy;
        other[0] -= push * dx;
        other[1] -= push * dy;
      };
      for (const Label j : neighbours.row(i)) {
        step(j, true);
        for (int pair = 0; pair < kRandomPairs; ++pair) step(random.below(n), false);
      }
    }
  }
  return places;
}

}  // namespace coterie
