#pragma once

#include <cstdint>
#include <span>

#include "coterie/base/dendrogram.h"
#include "coterie/base/dissimilarities.h"

namespace coterie {

enum class Linkage : std::uint8_t {
  single,
  average,
  complete,
  ward,          ///< On distances, which it squares; heights are distances again. R's ward.D2.
  ward_squared,  ///< On values that are squared distances already. R's ward.D.
};

/// Agglomerative clustering by the nearest-neighbour chain, in O(N²) time. Ties are broken by position.
///
/// No matrix is kept. An object's row is fetched when the chain first reaches it, and only clusters that the
/// chain has reached hold one, typically a few hundred. A row that has fallen behind replays the merges that it
/// missed when it is next needed. A new row copies its few changed entries from the merged clusters' rows instead.
///
/// Average linkage keeps sums, which are exact when the dissimilarities are whole numbers. `sizes`, if given,
/// says for how many identical objects each one stands.
[[nodiscard]] Dendrogram agglomerate(const Dissimilarities& dissimilarities, Linkage linkage,
                                     std::span<const Index> sizes = {});

}  // namespace coterie
