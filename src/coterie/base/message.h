#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "coterie/base/diagnostic.h"
#include "coterie/base/text.h"

namespace coterie {

[[nodiscard]] inline OptionRef option(std::string_view name) { return {std::string(name), ""}; }

template <class Value>
[[nodiscard]] OptionRef option(std::string_view name, const Value& value) {
  return {std::string(name), format_text("{}", value)};
}

/// An argument of `message`, with its type erased. The argument must outlive it.
struct MessageArgument {
  const void* value;
  Message (*render)(const void* value, std::string_view placeholder);
};

template <class T>
[[nodiscard]] Message render_argument(const void* value, [[maybe_unused]] std::string_view placeholder) {
  const T& argument = *static_cast<const T*>(value);
  if constexpr (std::is_same_v<T, Message>) {
    return argument;
  } else if constexpr (std::is_same_v<T, OptionRef> || std::is_same_v<T, RowRef> || std::is_same_v<T, ClusterRef>) {
    Message reference;
    reference.parts.emplace_back(argument);
    return reference;
  } else {
    return format_text(placeholder, argument);
  }
}

[[nodiscard]] Message fill_message(std::string_view pattern, std::initializer_list<MessageArgument> arguments);

/// Fills the `{}` of a pattern in order, as `format_text` does. An OptionRef, RowRef, ClusterRef or Message among the
/// arguments is kept as a value, so that each interface can spell it in its own way:
///
///   throw InputError("too_few_rows", message("{} needs more than {} rows", option("k", k), rows));
///   remarks.warn("small_cluster", message("Cluster {} has {} objects.", ClusterRef{c}, size));
template <class... Args>
[[nodiscard]] Message message(std::string_view pattern, const Args&... args) {
  return fill_message(pattern, {MessageArgument{static_cast<const void*>(&args), render_argument<Args>}...});
}

}  // namespace coterie
