#pragma once

#include <cstdint>

#include "coterie/methods/k_choice.h"

namespace coterie {

/// The places in the `evidence` of a member that the preset `auto` chose.
enum Evidence : std::uint8_t { kScore, kAgreement };

/// The rule `auto` for k. It needs objects with features. `with_agreement` also counts the members' evidence.
[[nodiscard]] KRanking rank_k_by_borders(const KChoice& choice, bool with_agreement);

}  // namespace coterie
