#pragma once

#include <string_view>

namespace coterie {

/// A date or a time of day: "2020-03-01 12:00", "1/3/20", "1 Mar 2020", "2020-03", the season "2020-21", "12:30".
[[nodiscard]] bool is_date(std::string_view cell);

/// "03-12" or "25/12": a date without its year, if it is not a range.
[[nodiscard]] bool is_day_and_month(std::string_view cell);

}  // namespace coterie
