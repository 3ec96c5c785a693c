#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace coterie {

/// Whether the cell is written as several things: in braces, or with bars.
[[nodiscard]] bool is_list(std::string_view cell);

/// The members of "{red, green}", "red|green" or "red", each as it is written.
[[nodiscard]] std::vector<std::string_view> split_list(std::string_view cell);

/// The members of a list without braces, such as "red;green", each as it is written.
[[nodiscard]] std::vector<std::string_view> split_list(std::string_view cell, char separator);

/// A member's name, without the quotes that protect any separators in it.
[[nodiscard]] std::string unquoted(std::string_view item);

struct WeightedItem {
  std::string_view label;
  double weight;
};

/// "Honda:0.6", "Honda: 60%", "60% Honda" or "Honda (0.6)".
[[nodiscard]] std::optional<WeightedItem> read_weighted_item(std::string_view item, char decimal);

}  // namespace coterie
