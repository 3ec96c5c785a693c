#include "coterie/base/words.h"

#include "coterie/base/text.h"

namespace coterie {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00a0";

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

}  // namespace

std::string_view take_prefix(std::string_view& rest, std::initializer_list<std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (!rest.starts_with(prefix)) continue;
    rest.remove_prefix(prefix.size());
    return prefix;
  }
  return {};
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && (is_space(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(is_space(text.front()) ? 1 : kNoBreakSpace.size());
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_space(text.back()) ? 1 : kNoBreakSpace.size());
  }
  return text;
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

bool matches_glob(std::string_view text, std::string_view pattern) {
  std::size_t star = std::string_view::npos;  // The last * that was passed, and the text that it has covered.
  std::size_t covered = 0;
  std::size_t next = 0;
  for (std::size_t at = 0; at < text.size();) {
    if (next < pattern.size() && pattern[next] == '*') {
      star = next++;
      covered = at;
    } else if (next < pattern.size() && (pattern[next] == '?' || pattern[next] == text[at])) {
      ++next;
      ++at;
    } else if (star != std::string_view::npos) {
      next = star + 1;
      at = ++covered;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', next) == std::string_view::npos;
}

std::string in_quotes(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;  // Keeps UTF-8 whole.
  std::string shown(text.substr(0, length));
  std::replace_if(shown.begin(), shown.end(), [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  return "'" + shown + (length < text.size() ? "...'" : "'");
}

std::string first_few(const std::vector<std::string>& names, std::size_t shown) {
  if (names.size() <= shown + 1) return join(names);
  return format_text("{} and {} more", join({names.begin(), names.begin() + static_cast<Index>(shown)}),
                     names.size() - shown);
}

}  // namespace coterie
