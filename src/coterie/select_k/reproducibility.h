#pragma once

#include "coterie/methods/k_choice.h"

namespace coterie {

inline constexpr std::string_view kReproducibility = "reproducibility";

/// Scores each candidate by the mean adjusted Rand index between it and its members, other than a first one that is
/// the candidate itself. Finer segments are of more use, so the k that reach 0.95 come first, from the largest down.
/// The others follow by their scores. A candidate that lost a cluster has no score.
[[nodiscard]] KRanking by_reproducibility(const KChoice& choice);

}  // namespace coterie
