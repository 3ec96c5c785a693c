#pragma once

#include <span>

#include "coterie/plan/plan.h"
#include "coterie/result/result.h"

namespace coterie {

/// Estimates from the result's own members and candidates how well a rerun would give its answer again. It is unknown
/// if there is only one member.
[[nodiscard]] Repeatability estimate_repeatability(const Plan& plan, const Result& result);

/// The same as measured by real reruns, of which there is at least one.
[[nodiscard]] Repeatability measure_repeatability(const Partition& answer, std::span<const SubsampleRun> runs);

}  // namespace coterie
