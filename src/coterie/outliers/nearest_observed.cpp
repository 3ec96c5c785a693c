#include "coterie/outliers/nearest_observed.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "coterie/base/parallel.h"
#include "coterie/kernels/nearest.h"

namespace coterie {

Neighbours nearest_by_observed_features(const Tiles& data, const Tiles& points, Index count) {
  count = std::min(count, points.objects());
  Neighbours neighbours{{data.objects(), count}, {data.objects(), count}};
  parallel_blocks(data.objects(), 256, [&](Index begin, Index end) {
    std::vector<float> squares(points.lanes());
    for (Index i = begin; i < end; ++i) {
      std::ranges::fill(squares, 0.0F);
      for (Index f = 0; f < data.features(); ++f) {
        const float x = data(i, f);
        if (std::isnan(x)) continue;
        for (Index t = 0; t < points.tiles(); ++t) {
          const float* lanes = points.tile(t) + (f * Tiles::kWidth);
          float* sums = squares.data() + (t * Tiles::kWidth);
          for (Index lane = 0; lane < Tiles::kWidth; ++lane) sums[lane] += (lanes[lane] - x) * (lanes[lane] - x);
        }
      }
      std::fill(squares.begin() + points.objects(), squares.end(), std::numeric_limits<float>::infinity());
      kernels::least_values(squares, neighbours.squared_distances.row(i), neighbours.points.row(i).data());
    }
  });
  return neighbours;
}

}  // namespace coterie
