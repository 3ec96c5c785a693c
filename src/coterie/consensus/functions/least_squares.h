#pragma once

#include "coterie/consensus/voting.h"

namespace coterie {

/// The memberships nearest to the members in squared error, each member relabelled to suit: soft ones with
/// `share_of_votes` and hard ones with `majority_of_votes` (SE and HE in R's clue). The best of so many starts.
[[nodiscard]] Fitted least_squares(const Ensemble& ensemble, int k, EStep* e_step, int starts, const Random& random);

}  // namespace coterie
