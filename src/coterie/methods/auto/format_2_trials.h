#pragma once

#include <vector>

#include "coterie/ensemble/ensemble.h"
#include "coterie/methods/auto/trials.h"

namespace coterie {

/// If these are the trials of shards in format 2: the positions of the members that release 0.2 selects from them, so
/// that the shards give the answer that they gave. Otherwise nothing.
[[nodiscard]] std::vector<Index> selection_of_format_2(const Plan& plan, const TrialSettings& settings,
                                                       const Ensemble& trials);

}  // namespace coterie
