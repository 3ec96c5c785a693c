#pragma once

#include <gmock/gmock.h>

#include <sstream>
#include <string>
#include <vector>

#include "coterie/base/text.h"
#include "coterie/io/read_table.h"

namespace coterie::test {

inline io::Reading reading_of(const std::string& content, const io::ReadOptions& options = {}) {
  std::istringstream in(content);
  return io::examine(in, options);
}

inline Table table_in(const std::string& content, const io::ReadOptions& options = {}) {
  return reading_of(content, options).table;
}

/// "a b / x:numeric 1 2 / y:categorical u v": the IDs if there are any, then each feature. A missing value is "_".
inline std::string shown(const Table& table) {
  std::vector<std::string> parts;
  if (!table.ids.empty()) parts.push_back(join(table.ids, " "));
  for (const Column& column : table.columns) {
    std::string& part = parts.emplace_back(format_text("{}:{}", column.name, name_of(column.type)));
    for (Index row = 0; row < column.size(); ++row) part += " " + (column.is_missing(row) ? "_" : column.cell(row));
  }
  return join(parts, " / ");
}

/// What is read, or "refused: " and the message.
inline std::string outcome(const std::string& content, const io::ReadOptions& options = {}) {
  try {
    return shown(table_in(content, options));
  } catch (const InputError& error) {
    return std::string("refused: ") + error.what();
  }
}

inline std::string warnings(const std::string& content, const io::ReadOptions& options = {}) {
  return join(table_in(content, options).remarks.warnings, "\n");
}

inline auto refused(const std::string& part) {
  return testing::AllOf(testing::StartsWith("refused: "), testing::HasSubstr(part));
}

}  // namespace coterie::test
