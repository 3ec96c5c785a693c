#include "coterie/store/record.h"

#include <algorithm>
#include <utility>

namespace coterie {
namespace {

template <class T>
bool holds_nothing(const T& value) {
  if constexpr (requires { value.empty(); }) return value.empty();
  if constexpr (requires { value.values.empty(); }) return value.values.empty();
  if constexpr (std::is_same_v<T, Record::List>) return value.items.empty();
  if constexpr (std::is_same_v<T, Record::Frame>) return value.rows.empty();
  return std::is_same_v<T, std::monostate>;
}

}  // namespace

void Record::add(std::string_view name, Value value, Shown shown) {
  entries.push_back({std::string(name), std::move(value), shown});
}

Record::Value* Record::find(std::string_view name) {
  const auto found = std::ranges::find(entries, name, &Entry::name);
  return found == entries.end() ? nullptr : &found->value;
}

bool Record::Entry::is_absent() const {
  return shown != Shown::always && std::visit([](const auto& held) { return holds_nothing(held); }, value);
}

}  // namespace coterie
