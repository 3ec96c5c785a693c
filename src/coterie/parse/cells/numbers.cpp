#include "coterie/parse/cells/numbers.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "coterie/base/decimal.h"
#include "coterie/base/words.h"

namespace coterie {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

std::string_view take_digits(std::string_view& rest) {
  const std::string_view digits = rest.substr(0, std::find_if_not(rest.begin(), rest.end(), is_digit) - rest.begin());
  rest.remove_prefix(digits.size());
  return digits;
}

bool take_minus(std::string_view& rest) {
  const std::string_view sign = take_prefix(rest, {"+", "-", "\u2212", "\u2013"});
  return !sign.empty() && sign != "+";
}

void take_thousands(std::string_view& rest, char decimal, std::string& plain) {
  for (std::string_view ahead = rest;; rest = ahead) {
    if (take_prefix(ahead, {decimal == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f", "\u2019"}).empty()) return;
    const std::string_view group = take_digits(ahead);
    if (group.size() != 3) return;
    plain += group;
  }
}

void take_exponent(std::string_view& rest, std::string& plain) {
  std::string_view ahead = rest;
  if (take_prefix(ahead, {"e", "E"}).empty()) return;
  take_prefix(ahead, {"+", "-"});
  if (take_digits(ahead).empty()) return;
  plain += rest.substr(0, rest.size() - ahead.size());
  rest = ahead;
}

/// Removes the unsigned number that `rest` starts with.
std::optional<double> take_magnitude(std::string_view& rest, char decimal) {
  std::string plain(take_digits(rest));
  if (!plain.empty() && plain.size() <= 3 && plain[0] != '0') take_thousands(rest, decimal, plain);
  if (rest.starts_with(decimal) && (decimal == '.' || (rest.size() > 1 && is_digit(rest[1])))) {
    rest.remove_prefix(1);
    plain.append(".").append(take_digits(rest));
  }
  take_exponent(rest, plain);
  const double value = decimal_to_double(plain);
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

bool is_unit(std::string_view word, bool after_space) {
  constexpr std::size_t kLongest = 16;
  if (word.size() > kLongest || contains(word, " ") || word.starts_with("\u2013")) return false;
  if (!after_space && std::any_of(word.begin(), word.end(), is_digit)) return false;  // A code, as "12B7" is.
  return is_letter(word[0]) || word[0] == '%' || word[0] == '$' || !is_ascii(word[0]);
}

/// What the letter after an amount of money multiplies it by; 0 if it is no such letter.
double multiplier_of(std::string_view letter) {
  if (is_one_of(letter, {"k", "K"})) return 1e3;
  return is_one_of(letter, {"m", "M"}) ? 1e6 : 0;
}

std::string_view take_currency(std::string_view& rest) {
  return take_prefix(rest, {"$", "\u20ac", "\u00a3", "\u00a5", "\u20b9"});
}

/// If the cell starts (or else ends) with one of the lower-case phrases, in any case, removes that.
bool take_phrase(std::string_view& cell, std::initializer_list<std::string_view> prefixes,
                 std::initializer_list<std::string_view> suffixes) {
  const std::string lower = lowercase(cell);
  std::string_view rest = lower;
  if (const std::string_view prefix = take_prefix(rest, prefixes); !prefix.empty()) {
    cell.remove_prefix(prefix.size());
    return true;
  }
  const auto* suffix = std::ranges::find_if(suffixes, [&](std::string_view end) { return lower.ends_with(end); });
  if (suffix != suffixes.end()) cell.remove_suffix(suffix->size());
  return suffix != suffixes.end();
}

/// Accountants write a negative amount in parentheses: "($9,120.50)", "$(9,120.50)" or "(6.8%)".
std::optional<Quantity> read_loss(std::string_view cell, char decimal) {
  const std::string_view currency = take_currency(cell);
  cell = trim(cell);
  if (!cell.starts_with('(') || contains(cell.substr(1), "(")) return std::nullopt;
  const auto amount = read_quantity(trim(cell.substr(1, cell.size() - 2)), decimal);
  if (!amount || amount->value < 0) return std::nullopt;
  if (!amount->unit.empty() && amount->unit != "%" && !is_currency(amount->unit)) return std::nullopt;
  return Quantity{-amount->value, currency.empty() ? amount->unit : currency};
}

/// R's cut() writes an open end as Inf.
std::optional<Quantity> read_bound(std::string_view bound, char decimal) {
  bound = trim(bound);
  if (is_one_of(bound, {"Inf", "inf"})) return Quantity{kInfinity};
  if (is_one_of(bound, {"-Inf", "-inf"})) return Quantity{-kInfinity};
  return read_quantity(bound, decimal);
}

std::optional<Range> read_bounds(std::string_view both, std::initializer_list<std::string_view> separators,
                                 char decimal, bool is_certain) {
  for (const std::string_view separator : separators) {
    const std::size_t at = both.find(separator);
    if (at == std::string_view::npos) continue;
    auto lower = read_bound(both.substr(0, at), decimal);
    const std::string_view second = trim(both.substr(at + separator.size()));
    auto upper = read_bound(second, decimal);
    if (!lower || !upper || (std::isinf(lower->value) && std::isinf(upper->value))) continue;
    if (const double factor = multiplier_of(second.substr(second.size() - 1)); factor > 0 && is_currency(lower->unit)) {
      // The letter of "$25-50k" holds for both bounds, and that of "$500-$1k" for the second alone.
      if (multiplier_of(upper->unit) > 0) upper = Quantity{upper->value * factor};
      if (lower->value * factor <= upper->value) lower->value *= factor;
    }
    if (!lower->unit.empty() && !upper->unit.empty() && lower->unit != upper->unit) continue;
    return Range{lower->value, upper->value, lower->unit.empty() ? upper->unit : lower->unit, is_certain};
  }
  return std::nullopt;
}

std::optional<Range> read_open_end(std::string_view cell, char decimal) {
  const bool below = take_phrase(cell, {"<=", "<", "\u2264", "under ", "below ", "less than ", "up to "},
                                 {" or less", " or under", " and under", " or younger", " or fewer", " and below"});
  if (!below &&
      !take_phrase(cell, {">=", ">", "\u2265", "over ", "above ", "more than "},
                   {"+", " or more", " or over", " and over", " or older", " or above", " and above", " and up"})) {
    return std::nullopt;
  }
  const auto end = read_quantity(trim(cell), decimal);
  if (!end) return std::nullopt;
  return below ? Range{-kInfinity, end->value, end->unit} : Range{end->value, kInfinity, end->unit};
}

}  // namespace

std::optional<double> read_number(std::string_view cell, char decimal) {
  const auto quantity = read_quantity(cell, decimal);
  return quantity && quantity->unit.empty() ? std::optional(quantity->value) : std::nullopt;
}

bool is_currency(std::string_view unit) { return !take_currency(unit).empty() && unit.empty(); }

std::optional<Quantity> read_quantity(std::string_view cell, char decimal) {
  if (const double number = read_plain_number(cell, decimal); !std::isnan(number)) return Quantity{number};
  if (const auto loss = cell.ends_with(')') ? read_loss(cell, decimal) : std::nullopt) return loss;
  bool negative = take_minus(cell);
  std::string_view unit = take_currency(cell);
  if (!unit.empty()) {
    cell = trim(cell);
    negative = negative || take_minus(cell);
  }
  auto magnitude = take_magnitude(cell, decimal);
  if (!magnitude) return std::nullopt;
  if (const std::string_view word = trim(cell); !unit.empty() && multiplier_of(word) > 0) {
    *magnitude *= multiplier_of(word);
    if (std::isinf(*magnitude)) return std::nullopt;
  } else if (!word.empty()) {
    if (!unit.empty() || !is_unit(word, word.data() != cell.data())) return std::nullopt;
    unit = word;
  }
  return Quantity{negative ? -*magnitude : *magnitude, unit};
}

bool is_bare_pair(std::string_view cell) {
  return cell.starts_with('(') && cell.ends_with(')') && std::ranges::count(cell, ',') == 1 &&
         cell.find_first_not_of("0123456789,", 1) == cell.size() - 1;
}

std::optional<Range> read_range(std::string_view cell, char decimal) {
  if (std::ranges::none_of(cell, is_digit)) return std::nullopt;
  if (cell.size() > 2 && contains("[(<]", cell.substr(0, 1)) && contains("])>[", cell.substr(cell.size() - 1))) {
    return read_bounds(cell.substr(1, cell.size() - 2), {";", "..", ", ", ",", ":"}, decimal, true);
  }
  if (const auto dotted = read_bounds(cell, {".."}, decimal, true)) return dotted;
  if (const auto worded = read_bounds(cell, {" to "}, decimal, false)) return worded;
  const auto dashed = read_bounds(cell, {"-", "\u2013"}, decimal, false);
  return dashed && dashed->lower >= 0 && dashed->upper >= 0 ? dashed : read_open_end(cell, decimal);
}

}  // namespace coterie
