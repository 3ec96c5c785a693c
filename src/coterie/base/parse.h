#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/base/partition.h"

namespace coterie {

// The values of options, from their text. Each refuses a malformed one by the option's key, such as `max_memory`.

[[nodiscard]] std::uint64_t parse_seed(std::string_view key, std::string_view value);
[[nodiscard]] int parse_count(std::string_view key, std::string_view value, int minimum = 0);
[[nodiscard]] double parse_number(std::string_view key, std::string_view value);

/// "4" or "2:10".
[[nodiscard]] KRange parse_range(std::string_view key, std::string_view value);

/// "500M", "4G", "1.5GB" or plain bytes, in powers of 1000.
[[nodiscard]] Index parse_bytes(std::string_view key, std::string_view value);

/// The parts between separators, without the spaces around them.
[[nodiscard]] std::vector<std::string> split(std::string_view list, char separator = ',');

}  // namespace coterie
