#pragma once

#include <algorithm>
#include <span>

namespace coterie {

/// Of at least one value. It reorders them.
[[nodiscard]] inline double median(std::span<double> values) {
  const auto middle = values.begin() + (std::ssize(values) / 2);
  std::nth_element(values.begin(), middle, values.end());
  return values.size() % 2 == 1 ? *middle : (*middle + *std::max_element(values.begin(), middle)) / 2;
}

}  // namespace coterie
