#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "coterie/result/result.h"

namespace coterie {

/// Other numbers for the clusters, which may skip some.
struct Renumbering {
  std::vector<Label> numbers;  ///< For each cluster.

  [[nodiscard]] int k() const { return std::ranges::max(numbers) + 1; }

  /// Moves a value for each cluster to its place. An empty list stays empty.
  template <class T>
  void apply(std::vector<T>& values, const T& skipped = {}) const {
    if (values.empty()) return;
    std::vector<T> moved(k(), skipped);
    for (std::size_t c = 0; c < numbers.size(); ++c) moved[numbers[c]] = std::move(values[c]);
    values = std::move(moved);
  }
};

/// Renumbers all that a result says of its answer's clusters, but not its model.
void renumber(Result& result, const Renumbering& renumbering);

}  // namespace coterie
