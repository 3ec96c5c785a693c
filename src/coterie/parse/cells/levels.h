#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "coterie/data/table.h"

namespace coterie {

/// Numbers names from 0, in order of appearance. "2.0" is the same name as "2", since pandas writes a column of
/// codes either way, depending on whether it has missing values.
class Levels {
 public:
  Levels() = default;
  explicit Levels(const std::vector<std::string>& names);

  int add(std::string_view name);

  /// -1 for an unknown name.
  [[nodiscard]] int find(std::string_view name) const;

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

 private:
  std::vector<std::string> names_;
  std::unordered_map<std::string, int> numbers_;
};

/// The levels that a row of a column with levels has; none if it is missing.
[[nodiscard]] std::vector<Share> shares_of(const Column& column, Index row);

/// The leaves at or under each node of a column's taxonomy; without one, each level alone.
[[nodiscard]] std::vector<std::vector<int>> leaves_by_node(const Column& column);

/// A column with levels, restated in the type, levels and taxonomy of `like`. A level that `like` lacks is
/// missing, and the name of an inner node stands for its leaves. Other columns are returned as they are.
[[nodiscard]] Column with_levels_of(const Column& like, Column column, Remarks& remarks);

}  // namespace coterie
