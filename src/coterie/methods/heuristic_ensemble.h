#pragma once

#include <memory>

#include "coterie/methods/method.h"

namespace coterie {

/// The method of a complete recipe whose members each draw a base clusterer, and differ by the heuristics of
/// Hadjitodorov and Kuncheva (2007). `source`, if it has words, opens the description: "Following ..., we made".
[[nodiscard]] std::shared_ptr<const Method> heuristic_ensemble(const Recipe& recipe, const Description& source = {});

}  // namespace coterie
