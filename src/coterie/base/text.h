#pragma once

// Only fmt's light header is included here; text.cpp compiles the rest, once.
#if __has_include(<fmt/base.h>)
#include <fmt/base.h>
#else
#include <fmt/core.h>
#endif

#include <string>
#include <string_view>
#include <vector>

#include "coterie/base/error.h"
#include "coterie/base/index.h"

namespace coterie {

[[nodiscard]] std::string format_arguments(std::string_view pattern, fmt::format_args arguments);

/// Fills the `{}` of a pattern, in fmt's syntax.
template <class... Args>
[[nodiscard]] std::string format_text(std::string_view pattern, const Args&... args) {
  return format_arguments(pattern, fmt::make_format_args(args...));
}

[[nodiscard]] std::string join(const std::vector<std::string>& parts, std::string_view separator = ", ");

/// "1 row", "2 rows".
[[nodiscard]] std::string count_of(Index count, std::string_view noun);

}  // namespace coterie
