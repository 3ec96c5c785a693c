#include "coterie/base/message.h"

#include <stdexcept>

namespace coterie {

Message fill_message(std::string_view pattern, std::initializer_list<MessageArgument> arguments) {
  Message filled;
  const MessageArgument* next = arguments.begin();
  for (std::size_t brace = 0; (brace = pattern.find_first_of("{}")) != std::string_view::npos;) {
    filled += std::string(pattern.substr(0, brace));
    pattern.remove_prefix(brace);
    if (pattern.starts_with("{{") || pattern.starts_with("}}")) {
      filled += std::string(1, pattern.front());
      pattern.remove_prefix(2);
      continue;
    }
    const std::size_t close = pattern.find('}');
    if (next == arguments.end() || close == std::string_view::npos) throw std::logic_error("malformed message pattern");
    filled += next->render(next->value, pattern.substr(0, close + 1));
    pattern.remove_prefix(close + 1);
    ++next;
  }
  return filled += std::string(pattern);
}

}  // namespace coterie
