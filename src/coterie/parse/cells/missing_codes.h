#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "coterie/data/table.h"

namespace coterie {

/// The cells that the user's codes make missing in one column. "99" holds for every column, and "q*=-1" gives -1 to
/// the columns whose names fit the glob, in any case.
[[nodiscard]] std::vector<std::string> codes_for_column(const std::vector<std::string>& codes, std::string_view name);

/// A column that already has its type, without the cells that the codes name: numbers by value, and categories by
/// name in any case.
[[nodiscard]] Column without_codes(Column column, const std::vector<std::string>& all_codes);

}  // namespace coterie
