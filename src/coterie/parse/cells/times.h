#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "coterie/data/table.h"
#include "coterie/parse/cells/distinct.h"

namespace coterie {

/// If nearly all the cells are written like "0:13:17", "9:30 pm" or "2 days 03:00:00": the notation of a duration in
/// seconds, or of a time of day. The cells decide which or, if they fit both, the heading.
[[nodiscard]] std::optional<Notation> notation_of_times(const DistinctCells& cells);

/// Reads durations in the notation's unit, or times of day in hours from 0 to 24. Of two parts, a duration has minutes
/// and seconds. A plain number is already in the unit.
[[nodiscard]] Column read_times(const DistinctCells& cells, const Notation& notation);

/// 90061 is "25:01:01".
[[nodiscard]] std::string time_text(double seconds);

}  // namespace coterie
