#pragma once

#include <span>

#include "coterie/data/table.h"
#include "coterie/result/result.h"

namespace coterie {

/// Gives each of several alternatives the few columns that its clusters separate, and the others' separate less.
void name_followed_features(std::vector<Alternative>& alternatives, std::span<const Column> columns);

}  // namespace coterie
