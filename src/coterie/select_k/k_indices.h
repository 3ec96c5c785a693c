#pragma once

#include "coterie/methods/k_choice.h"

namespace coterie {

// The rules for k that score each candidate by an index on distances: those of the data, 1 - C ("consensus"), or
// those between the rows of C, as the plan's `index_on` says.

[[nodiscard]] KRanking by_silhouette(const KChoice& choice);
[[nodiscard]] KRanking by_baker_hubert(const KChoice& choice);
[[nodiscard]] KRanking by_hubert_levin(const KChoice& choice);

/// Pełka's (2012) vote: each of the three names its best k, and if they all differ the silhouette decides.
[[nodiscard]] KRanking by_vote(const KChoice& choice);

}  // namespace coterie
