#pragma once

#include "coterie/ensemble/ensemble.h"

namespace coterie {

/// Moves each object to the cluster with which it has the greatest mean co-association, itself included, for at most so
/// many rounds. It stops short of emptying a cluster. The sums are whole numbers, so the result does not depend on the
/// order of the objects. O(N L k) a round.
[[nodiscard]] Partition refined(const Ensemble& ensemble, Partition start, int max_rounds);

}  // namespace coterie
