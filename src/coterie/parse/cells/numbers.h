#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "coterie/base/decimal.h"

namespace coterie {

/// A finite number as people write it with this decimal mark: "+1.5e3", "1,234.5", "1 234,5".
[[nodiscard]] std::optional<double> read_number(std::string_view cell, char decimal = '.');

/// The digits of a number without its decimal mark, and how many of them follow the mark.
struct Digits {
  std::uint64_t value = 0;
  std::size_t decimals = 0;
  bool has_mark = false;

  /// Returns false unless the character is a digit or the first decimal mark.
  bool add(char letter, char decimal) {
    if (letter < '0' || letter > '9') return letter == decimal && !std::exchange(has_mark, true);
    value = (10 * value) + (letter - '0');
    decimals += has_mark ? 1 : 0;
    return true;
  }

  /// The same for eight characters at once.
  bool add_eight(const char* letters, char decimal) {
    EightCharacters eight(letters);
    const std::uint64_t others = eight.non_digits();
    if (others == 0) {
      value *= 100'000'000;
      decimals += has_mark ? 8 : 0;
    } else {
      const int mark = std::countr_zero(others) / 8;
      if ((others & (others - 1)) != 0 || letters[mark] != decimal || std::exchange(has_mark, true)) return false;
      // The digits before the mark move up into its place.
      const std::uint64_t before = (others >> 7) - 1;
      eight.word = ((eight.word & before) << 8) | (eight.word & (~before << 8));
      value *= 10'000'000;
      decimals = 7 - mark;
    }
    value += eight.number();
    return true;
  }
};

/// The commonest cell, quickly: a minus or none, and up to 15 digits with a decimal mark among them or none.
/// Anything else gives NaN. The digits and the power of ten are exact doubles, so their quotient is correctly
/// rounded (Clinger 1990).
[[nodiscard]] inline double read_short_number(std::string_view cell, char decimal) {
  static constexpr std::array kPowers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  if (cell.empty()) return NAN;
  const bool negative = cell[0] == '-';
  cell.remove_prefix(negative ? 1 : 0);
  if (cell.size() > kPowers.size() || cell.empty() || cell.back() == decimal) return NAN;
  const bool ends_in_word = cell.size() >= 8 && std::endian::native == std::endian::little;
  const std::size_t singly = cell.size() - (ends_in_word ? 8 : 0);
  Digits digits;
  for (std::size_t at = 0; at < singly; ++at) {
    if (!digits.add(cell[at], decimal)) return NAN;
  }
  if (ends_in_word && !digits.add_eight(&cell[singly], decimal)) return NAN;
  return std::copysign(static_cast<double>(static_cast<std::int64_t>(digits.value)) / kPowers[digits.decimals],
                       0.5 - static_cast<double>(negative));
}

/// A number without a unit or thousands marks, or NaN. With a decimal comma, only a short number counts.
[[nodiscard]] inline double read_plain_number(std::string_view cell, char decimal) {
  const double value = read_short_number(cell, decimal);
  return std::isnan(value) && decimal == '.' ? decimal_to_double(cell) : value;
}

struct Quantity {
  double value;
  std::string_view unit;  ///< Empty for a bare number.
  bool operator==(const Quantity&) const = default;
};

[[nodiscard]] bool is_currency(std::string_view unit);

/// A number, perhaps after a currency sign or before a unit: "$5", "$25k", "12%", "70 kg", the loss "($5)".
[[nodiscard]] std::optional<Quantity> read_quantity(std::string_view cell, char decimal = '.');

/// Whether the cell is like "(100,200)", which may be an open interval or a loss.
[[nodiscard]] bool is_bare_pair(std::string_view cell);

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
