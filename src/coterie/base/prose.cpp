#include "coterie/base/prose.h"

#include <algorithm>

#include "coterie/base/text.h"

namespace coterie {

std::string with_commas(std::string digits) {
  for (auto i = static_cast<Index>(std::min(digits.find('.'), digits.size())) - 3; i > 0; i -= 3)
    digits.insert(digits.begin() + i, ',');
  return digits;
}

std::string listed(std::vector<std::string> parts, std::string_view conjunction) {
  if (parts.size() < 2) return join(parts);
  const std::string last = std::move(parts.back());
  parts.pop_back();
  return format_text("{} {} {}", join(parts), conjunction, last);
}

std::string grouped(Index count) { return with_commas(std::to_string(count)); }

std::string counted(Index count, std::string_view noun) {
  return format_text("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

}  // namespace coterie
