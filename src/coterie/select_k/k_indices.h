#pragma once

#include "coterie/select_k/k_rules.h"

namespace coterie {

// The rules for k that judge each candidate by an index on distances: those of the data, 1 - C ("consensus"), or
// those between the rows of C, as the recipe's `index_on` says.

[[nodiscard]] int by_silhouette(const Choice& choice);
[[nodiscard]] int by_baker_hubert(const Choice& choice);
[[nodiscard]] int by_hubert_levin(const Choice& choice);

/// Pełka's (2012) vote: each of the three names its best k, and if they all differ the silhouette decides.
[[nodiscard]] int by_vote(const Choice& choice);

}  // namespace coterie
