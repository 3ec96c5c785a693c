#pragma once

#include <span>

#include "coterie/base/matrix.h"
#include "coterie/base/partition.h"

namespace coterie {

/// The adjusted Rand index of two partitions that label every object. On a few hundred objects it is several times as
/// fast as a Contingency.
[[nodiscard]] double agreement_of(const Partition& a, const Partition& b);

/// The same for every pair.
[[nodiscard]] Matrix<double> pairwise_agreement(std::span<const Partition> partitions);

}  // namespace coterie
