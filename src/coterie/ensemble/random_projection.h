#pragma once

#include "coterie/base/matrix.h"
#include "coterie/base/random.h"

namespace coterie {

/// Directions drawn uniformly, a row for each: normal entries, scaled to unit length.
[[nodiscard]] Matrix<float> draw_projection(Index directions, Index features, Random& random);

/// The arguments of `draw_projection`, which take far less memory than its result.
struct RandomProjection {
  Index directions;
  Index features;
  Random random;

  [[nodiscard]] Matrix<float> draw() const {
    Random stream = random;
    return draw_projection(directions, features, stream);
  }
};

}  // namespace coterie
