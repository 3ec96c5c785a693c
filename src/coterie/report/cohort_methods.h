#pragma once

// The parts of a methods paragraph on preprocessing, views and survival.

#include <string>
#include <vector>

#include "coterie/base/citation.h"
#include "coterie/result/result.h"
#include "coterie/transform/chain.h"

namespace coterie {

/// The result's steps as they were fitted or, after shards, as its recipe names them.
[[nodiscard]] std::vector<ChainBranch> branches_of(const Result& result);

/// For a caption: "normalized", "logged", "adjusted for sex".
[[nodiscard]] std::vector<std::string> corrections_in_brief(const Recipe& recipe);

// Each is empty where it does not apply.
[[nodiscard]] std::string on_within(const Remarks& remarks);
[[nodiscard]] std::string on_views(const Result& result, Bibliography& bibliography);
[[nodiscard]] std::string on_survival(const Survival* survival, Bibliography& bibliography);

}  // namespace coterie
