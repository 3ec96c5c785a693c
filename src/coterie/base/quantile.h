#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "coterie/base/index.h"

namespace coterie {

/// A quantile of one or more values, interpolated as in R and NumPy. It reorders the values. O(n).
[[nodiscard]] inline double interpolated_quantile(std::span<double> values, double share) {
  const double position = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<Index>(position);
  std::nth_element(values.begin(), below, values.end());
  const double part = position - std::floor(position);
  return part == 0 ? *below : std::lerp(*below, *std::min_element(below + 1, values.end()), part);
}

}  // namespace coterie
