#pragma once

#include <cstdint>
#include <span>

#include "coterie/base/index.h"
#include "coterie/kernels/dispatch.h"

namespace coterie::kernels {

// Manhattan distances between points whose coordinates are whole numbers from 0 to 32,767. A vector holds four times
// as many of them as of doubles.

/// Targets lie in tiles of this many. For each coordinate a tile has their values, and then their caps.
inline constexpr Index kBoundTile = 128;

struct BoundBlock {
  const std::int16_t* from;  ///< `count` rows of coordinates. A negative one is missing, and adds nothing.
  Index count;
  const std::int16_t* to;
  Index tiles;
  Index coordinates;
  std::int16_t* out;  ///< `count` rows of `tiles * kBoundTile` sums.
};

/// The sums of min(|difference|, the target's cap), none of which may exceed 32,767.
COTERIE_KERNEL(void, capped_sums, const BoundBlock& block);

/// The least of some whole tiles of sums.
COTERIE_KERNEL(std::int16_t, least_sum, std::span<const std::int16_t> sums);

/// Writes the positions of the sums up to `limit`, ascending, and returns their number. `positions` has room for one
/// more than all.
COTERIE_KERNEL(Index, sums_up_to, std::span<const std::int16_t> sums, std::int16_t limit, std::int32_t* positions);

}  // namespace coterie::kernels
