#pragma once

#include "coterie/consensus/scores.h"

namespace coterie {

/// EM for a mixture in which each component draws every member's label from a multinomial of its own (Topchy, Jain
/// and Punch 2004). The objective is the log-likelihood, to which a missing label adds nothing.
[[nodiscard]] EmSteps mixture_steps();

}  // namespace coterie
