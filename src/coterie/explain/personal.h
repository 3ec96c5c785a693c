#pragma once

// What in a table may point to one person.

#include "coterie/data/table.h"

namespace coterie {

/// A category, a word or a summary is shown only if it covers at least so many objects.
inline constexpr Index kMinObjectsShown = 5;

/// Whether a column's heading is one such as "Name", "PatientID" or "MRN", or its cells look like record numbers.
[[nodiscard]] bool names_people(const Column& column);

}  // namespace coterie
