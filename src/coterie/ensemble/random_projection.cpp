#include "coterie/ensemble/random_projection.h"

#include <cmath>
#include <vector>

namespace coterie {

Matrix<float> draw_projection(Index directions, Index features, Random& random) {
  Matrix<float> projection(directions, features);
  std::vector<double> xs(features);
  std::vector<double> radii(features);
  for (Index d = 0; d < directions; ++d) {
    // The draws of `Random::normal`. Taking all the points first spares a branch that is often mispredicted.
    for (Index f = 0; f < features;) {
      const double x = xs[f] = random.uniform(-1, 1);
      const double y = random.uniform(-1, 1);
      const double radius = radii[f] = (x * x) + (y * y);
      f += static_cast<Index>(radius > 0) & static_cast<Index>(radius < 1);
    }
    float squares = 0;
    for (Index f = 0; f < features; ++f) {
      projection(d, f) = static_cast<float>(xs[f] * std::sqrt(-2 * std::log(radii[f]) / radii[f]));
      squares += projection(d, f) * projection(d, f);
    }
    for (float& entry : projection.row(d)) entry /= std::sqrt(squares);
  }
  return projection;
}

}  // namespace coterie
