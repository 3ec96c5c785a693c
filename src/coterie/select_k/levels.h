#pragma once

#include <vector>

#include "coterie/result/result.h"

namespace coterie {

/// The chosen k and up to two others, in the rule's order, whose partitions differ clearly from it and from each other.
/// Real tables often have groups at several scales, and a rule for k can name only one.
[[nodiscard]] std::vector<int> distinct_levels(const Result& result);

}  // namespace coterie
