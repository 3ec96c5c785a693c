#pragma once

// The parts of a methods paragraph on preprocessing, views and survival.

#include <string>
#include <vector>

#include "coterie/base/citation.h"
#include "coterie/result/result.h"
#include "coterie/transform/correction.h"

namespace coterie {

/// What was done to so many features, in order, as phrases that follow "Features were". The count is 0 if unknown.
[[nodiscard]] std::vector<std::string> preprocessing_in_words(const CorrectionOptions& options, Index features,
                                                              const Remarks& remarks, Bibliography& bibliography);

/// For a caption: "normalized", "logged", "adjusted for sex".
[[nodiscard]] std::vector<std::string> corrections_in_brief(const Recipe& recipe);

// Each is empty where it does not apply.
[[nodiscard]] std::string on_within(const Remarks& remarks);
[[nodiscard]] std::string on_views(const Result& result, const Table& table, Bibliography& bibliography);
[[nodiscard]] std::string on_view_members(const Result& result);
[[nodiscard]] std::string on_survival(const Survival* survival, Bibliography& bibliography);

}  // namespace coterie
