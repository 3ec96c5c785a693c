#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace coterie {

[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
[[nodiscard]] constexpr bool is_letter(char c) { return is_upper(c) || (c >= 'a' && c <= 'z'); }
[[nodiscard]] constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

[[nodiscard]] inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

[[nodiscard]] inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// If `rest` starts with one of the prefixes, removes that and returns it; otherwise returns nothing.
std::string_view take_prefix(std::string_view& rest, std::initializer_list<std::string_view> prefixes);

/// Without the white space at either end, no-break spaces included.
[[nodiscard]] std::string_view trim(std::string_view text);

/// Changes ASCII letters only.
[[nodiscard]] std::string lowercase(std::string_view text);

/// Whether the text fits a pattern in which * stands for any characters and ? for one byte.
[[nodiscard]] bool matches_glob(std::string_view text, std::string_view pattern);

/// A user's text for a message: quoted, on one line, and cut if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// "a, b, c and 12 more".
[[nodiscard]] std::string first_few(const std::vector<std::string>& names, std::size_t shown = 5);

}  // namespace coterie
