#pragma once

// Lists of positions, and the elements that they pick.

#include <algorithm>
#include <numeric>
#include <vector>

#include "coterie/base/index.h"

namespace coterie {

/// begin, begin + 1, ..., end - 1.
[[nodiscard]] inline std::vector<Index> iota(Index begin, Index end) {
  std::vector<Index> numbers(end - begin);
  std::iota(numbers.begin(), numbers.end(), begin);
  return numbers;
}

[[nodiscard]] inline std::vector<Index> iota(Index count) { return iota(0, count); }

/// The elements at these positions.
template <class T>
[[nodiscard]] std::vector<T> picked(const std::vector<T>& all, const std::vector<Index>& positions) {
  std::vector<T> some;
  some.reserve(positions.size());
  for (const Index j : positions) some.push_back(all[j]);
  return some;
}

/// So many elements at equal steps, or all if there are no more.
template <class Elements>
[[nodiscard]] auto evenly_spaced(const Elements& all, Index count) {
  std::vector<typename Elements::value_type> some(std::min<Index>(count, std::ssize(all)));
  for (Index i = 0; i < std::ssize(some); ++i) some[i] = all[i * std::ssize(all) / std::ssize(some)];
  return some;
}

}  // namespace coterie
