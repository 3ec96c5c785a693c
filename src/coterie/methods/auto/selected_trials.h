#pragma once

#include <memory>

#include "coterie/methods/auto/trials.h"
#include "coterie/methods/method.h"

namespace coterie {

/// The settings in a complete recipe of the preset `auto`.
[[nodiscard]] TrialSettings trial_settings(const Recipe& recipe);

/// The method of the preset `auto`.
[[nodiscard]] std::shared_ptr<const Method> selected_trials(TrialSettings settings);

/// The default of `max_rounds`.
inline constexpr int kTrialRounds = 20;

}  // namespace coterie
