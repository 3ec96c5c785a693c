#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coterie/base/partition.h"
#include "coterie/data/table.h"

namespace coterie {

/// A way in which one variable sets a cluster apart from the others.
struct Trait {
  enum class Kind : std::uint8_t {
    high,
    low,
    middle,
    levels,   ///< Many of its objects have one of the levels from `first` to `last`.
    lacking,  ///< Few of its objects have the level `first` in their set.
  };

  Index column = 0;  ///< It counts as `as_ordinal` gives it, if that does.
  Kind kind = Kind::high;
  Index first = 0;
  Index last = 0;

  /// From 0 to 1. For levels, the cluster's share of them minus that of the other objects. For a high or low number,
  /// Cliff's delta against the others, which is the same difference for a number of two values, and ignores outliers.
  double strength = 0;
};

/// For each cluster, its strongest few traits, strongest first and from different columns. Weak ones are left out, so
/// there may be none. A large table is judged on a sample of each cluster.
[[nodiscard]] std::vector<std::vector<Trait>> find_traits(std::span<const Column> columns, const Partition& partition,
                                                          std::span<const double> weights);

}  // namespace coterie
