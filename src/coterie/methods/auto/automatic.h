#pragma once

#include <cstdint>

#include "coterie/methods/method.h"
#include "coterie/select_k/k_rules.h"

namespace coterie {

/// The places in the `evidence` of a member that the preset `auto` chose.
enum Evidence : std::uint8_t { kScore, kAgreement };

/// Whether a complete recipe tries clusterers out and keeps the best. If not, `auto` grows a plain ensemble.
[[nodiscard]] bool holds_trials(const Recipe& recipe);

/// The rule `auto` for k. It needs the objects.
[[nodiscard]] int choose_k_automatically(const Choice& choice);

}  // namespace coterie
