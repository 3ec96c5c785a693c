#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "coterie/data/table.h"

namespace coterie {

/// How sure it is that a number is a code, from least to most.
enum class Evidence : std::uint8_t { set_off, likely, certain };

/// A number that looks like a code for a missing value.
struct ApartCode {
  double value;
  Index count;
  Evidence evidence;
};

/// For each column, the likely and the certain codes: customary ones, such as 999, 98 or -1, at an end of the column
/// and apart from its other values. The shorter the code, the more often it must occur.
[[nodiscard]] std::vector<std::vector<ApartCode>> find_apart_codes(std::span<const Column* const> columns);

/// To six digits, so that 99.9 is itself in an array of float32 too.
[[nodiscard]] std::string code_text(double x);

}  // namespace coterie
