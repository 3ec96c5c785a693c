#pragma once

#include <vector>

#include "coterie/methods/auto/automatic_trials.h"

namespace coterie {

/// One trial's partition for one k, as judged without any classes.
struct Entrant {
  Index trial = 0;
  double score = 0;
  double agreement = 0;  ///< Its mean adjusted Rand index with other trials.
};

/// The trials that serve k, from the best on. Those with a cluster of fewer than `least_size` objects come last.
[[nodiscard]] std::vector<Entrant> rank_trials(const Survey& survey, const std::vector<Trial>& trials, int k,
                                               double least_size);

/// Shares so many seats of an ensemble among ranked entrants: about two for the best, and ever fewer after it.
[[nodiscard]] std::vector<Entrant> share_seats(const std::vector<Entrant>& ranked, Index seats);

}  // namespace coterie
