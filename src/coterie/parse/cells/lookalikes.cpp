#include "coterie/parse/cells/lookalikes.h"

#include <bit>
#include <map>

#include "coterie/base/words.h"

namespace coterie {
namespace {

/// Removes the first character of UTF-8 text.
char32_t take_code_point(std::string_view& rest) {
  const auto lead = static_cast<unsigned char>(rest[0]);
  const auto ones = static_cast<std::size_t>(std::countl_one(lead));
  const std::size_t length = std::clamp<std::size_t>(ones, 1, rest.size());
  char32_t code = lead & (0x7fU >> ones);
  for (const char byte : rest.substr(1, length - 1)) code = (code << 6) | (static_cast<unsigned char>(byte) & 0x3fU);
  rest.remove_prefix(length);
  return code;
}

/// Of the capitals of ASCII, Latin-1, Greek and basic Cyrillic, each of which lies 32 below its small letter.
bool is_capital(char32_t code) {
  return (code >= 'A' && code <= 'Z') || (code >= 0xc0 && code <= 0xde && code != 0xd7) ||
         (code >= 0x391 && code <= 0x3a9) || (code >= 0x410 && code <= 0x42f);
}

bool is_combining_accent(char32_t code) { return code >= 0x300 && code <= 0x36f; }

/// With one placeholder for every accented Latin letter, however it is encoded.
std::u32string with_accents_masked(const std::u32string& key) {
  std::u32string masked;
  for (const char32_t code : key) {
    if (is_combining_accent(code) && !masked.empty()) masked.pop_back();
    const bool is_accented = (code >= 0xc0 && code <= 0x24f) || (code >= 0x1e00 && code <= 0x1eff);
    masked += is_accented || is_combining_accent(code) ? U'\0' : code;
  }
  return masked;
}

}  // namespace

std::u32string folded(std::string_view name) {
  constexpr char32_t kToFullWidth = 0xfee0;
  std::u32string key;
  while (!name.empty()) {
    char32_t code = take_code_point(name);
    if (code > kToFullWidth + ' ' && code <= kToFullWidth + '~') code -= kToFullWidth;
    if (is_capital(code)) code += 'a' - 'A';
    if (code != ' ' && code != 0xa0 && code != 0x202f && code != 0x200b && code != 0x3000) key += code;
  }
  if (key.ends_with('.')) key.pop_back();
  return key;
}

std::optional<std::pair<std::string_view, std::string_view>> find_lookalikes(const std::vector<std::string>& names) {
  std::map<std::u32string, std::string_view> by_key;
  std::map<std::pair<std::u32string, bool>, std::string_view> by_mask;
  for (const std::string_view name : names) {
    const std::u32string key = folded(name);
    if (const auto [other, is_new] = by_key.try_emplace(key, name); !is_new) return {{other->second, name}};
    if (std::ranges::all_of(name, is_ascii)) continue;
    // Two names in the same encoding that differ in an accent are really different.
    const bool is_decomposed = std::ranges::any_of(key, is_combining_accent);
    const std::u32string masked = with_accents_masked(key);
    if (const auto other = by_mask.find({masked, !is_decomposed}); other != by_mask.end())
      return {{other->second, name}};
    by_mask.try_emplace({masked, is_decomposed}, name);
  }
  return std::nullopt;
}

}  // namespace coterie
