#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "coterie/base/message.h"

namespace coterie {

/// The names in a table of methods, whose rows have a `name`.
template <class Rows>
[[nodiscard]] std::vector<std::string> names_of(const Rows& rows) {
  std::vector<std::string> names;
  names.reserve(std::size(rows));
  for (const auto& row : rows) names.emplace_back(row.name);
  return names;
}

/// The row of that name, or null.
template <class Rows>
[[nodiscard]] auto* find_named(const Rows& rows, std::string_view name) {
  for (const auto& row : rows) {
    if (row.name == name) return &row;
  }
  return static_cast<decltype(std::data(rows))>(nullptr);
}

/// The row of that name. An unknown name is refused with the list of known ones; `kind` says what was asked for.
template <class Rows>
[[nodiscard]] const auto& named(const Rows& rows, std::string_view name, std::string_view kind) {
  const auto* row = find_named(rows, name);
  if (row == nullptr)
    throw InputError("unknown_name", message("unknown {} '{}'; choose from {}", kind, name, join(names_of(rows))));
  return *row;
}

}  // namespace coterie
