#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

namespace coterie {

/// A finite number as people write it with this decimal mark: "+1.5e3", "1,234.5", "1 234,5".
[[nodiscard]] std::optional<double> read_number(std::string_view cell, char decimal = '.');

/// The commonest cell, quickly: a minus or none, and up to 15 digits with a decimal mark among them or none.
/// Anything else gives NaN. The digits and the power of ten are exact doubles, so their quotient is correctly
/// rounded (Clinger 1990).
[[nodiscard]] inline double read_short_number(std::string_view cell, char decimal) {
  static constexpr std::array kPowers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  if (cell.empty()) return NAN;
  const bool negative = cell[0] == '-';
  cell.remove_prefix(negative ? 1 : 0);
  if (cell.size() > kPowers.size() || cell.empty() || cell.back() == decimal) return NAN;
  std::int64_t digits = 0;
  std::size_t decimals = 0;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    if (cell[at] >= '0' && cell[at] <= '9') {
      digits = (10 * digits) + (cell[at] - '0');
    } else if (cell[at] == decimal && decimals == 0) {
      decimals = cell.size() - at - 1;
    } else {
      return NAN;
    }
  }
  return std::copysign(static_cast<double>(digits) / kPowers[decimals], 0.5 - static_cast<double>(negative));
}

struct Quantity {
  double value;
  std::string_view unit;  ///< Empty for a bare number.
  bool operator==(const Quantity&) const = default;
};

[[nodiscard]] bool is_currency(std::string_view unit);

/// A number, perhaps after a currency sign or before a unit: "$5", "$25k", "12%", "70 kg".
[[nodiscard]] std::optional<Quantity> read_quantity(std::string_view cell, char decimal = '.');

/// An interval as it was written: perhaps reversed, and infinite at an open end.
struct Range {
  double lower;
  double upper;
  std::string_view unit;
  bool is_certain = false;  ///< Written with brackets or "..", as no code or date is.
  bool operator==(const Range&) const = default;
};

/// "[1, 2]", "(1200; 1400>", "1..2", "25-35", "25 to 35", "65+", "65 or more", "<18" or "Under 18".
/// A lone number is not one.
[[nodiscard]] std::optional<Range> read_range(std::string_view cell, char decimal = '.');

}  // namespace coterie
