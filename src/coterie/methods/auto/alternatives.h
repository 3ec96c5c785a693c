#pragma once

#include <vector>

#include "coterie/ensemble/ensemble.h"

namespace coterie {

/// The answer, and up to two clearly different partitions into as many clusters. Each of those is the consensus of the
/// members that are more like it than like any other. The members label every object.
[[nodiscard]] std::vector<Partition> alternatives_to(const Partition& answer, const Ensemble& members);

}  // namespace coterie
