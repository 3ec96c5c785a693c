#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "coterie/data/table.h"

namespace coterie {

/// The least and the greatest of some numbers. NaN changes neither.
struct Extent {
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();

  void include(double value) { include(Extent{value, value}); }

  void include(const Extent& other) {
    min = std::min(min, other.min);
    max = std::max(max, other.max);
  }

  /// Four extents take the numbers in turn, so that one comparison does not wait for the last.
  void include(const Numbers& numbers, Index begin, Index end) {
    std::array<Extent, 4> parts;
    for (; begin + std::ssize(parts) <= end; begin += std::ssize(parts)) {
      for (Index i = 0; i < std::ssize(parts); ++i) parts[i].include(numbers[begin + i]);
    }
    for (; begin < end; ++begin) include(numbers[begin]);
    for (const Extent& part : parts) include(part);
  }
};

}  // namespace coterie
