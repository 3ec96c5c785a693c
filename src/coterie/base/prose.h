#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "coterie/base/index.h"

namespace coterie {

/// "a", "a and b", "a, b and c".
[[nodiscard]] std::string listed(std::vector<std::string> parts, std::string_view conjunction = "and");

/// A number without a sign, with commas between the thousands: "12,345.6".
[[nodiscard]] std::string with_commas(std::string digits);

/// "12,345".
[[nodiscard]] std::string grouped(Index count);

/// "12,345 objects".
[[nodiscard]] std::string counted(Index count, std::string_view noun);

}  // namespace coterie
