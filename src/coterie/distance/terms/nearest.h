#pragma once

#include <vector>

#include "coterie/distance/distances.h"

namespace coterie {

/// The same as `Distances(metric, from, to).nearest()`. Under Gower's distance and other Manhattan distances it
/// measures only the few targets that a quick lower bound does not rule out.
[[nodiscard]] std::vector<Index> nearest_targets(const Metric& metric, const Selection& from, const Selection& to);

}  // namespace coterie
