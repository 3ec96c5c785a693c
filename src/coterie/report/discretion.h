#pragma once

// What a page leaves out unless it is asked to show rows.

#include <string>
#include <vector>

#include "coterie/base/remarks.h"
#include "coterie/data/table.h"
#include "coterie/explain/profiles.h"

namespace coterie {

/// What stands for the name of a category that may point to a person.
inline constexpr std::string_view kHiddenLevel = "(not shown)";

/// Gives that name to the levels that few objects have, or to all if the column names people. Returns whether there
/// were any. The cells stay as they are, and so do the other levels' shares.
bool hide_personal_levels(Column& column);

/// The table without its IDs, those levels, and the annotations that name people or consist mostly of such levels.
[[nodiscard]] Table without_individuals(Table table);

/// Blanks the statistics that rest on few objects, as the median of three is one of them.
void blank_small_groups(std::vector<Profile>& profiles);

/// The remarks' sentences of one severity. Without `with_rows`, only those of a kind that is known to quote no ID,
/// cell or path are given whole. The others are named by their codes, so that a new kind shows nothing by default.
[[nodiscard]] std::vector<std::string> shown_remarks(const Remarks& remarks, Severity severity, bool with_rows,
                                                     const Wording& wording);

}  // namespace coterie
