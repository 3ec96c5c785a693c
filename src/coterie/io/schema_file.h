#pragma once

#include <iosfwd>
#include <string>
#include <utility>
#include <vector>

#include "coterie/parse/read_column.h"
#include "coterie/parse/schema.h"

namespace coterie::io {

/// Columns, as --columns would name them, and their type.
using Declarations = std::vector<std::pair<std::string, DeclaredType>>;

struct Schema {
  Declarations types;
  std::vector<std::pair<std::string, std::vector<Branch>>> taxonomies;
  std::vector<Rule> rules;
};

/// The JSON that docs/reference/input.md describes.
[[nodiscard]] Schema read_schema(std::istream& in);

/// The value of --types: "a,b=categorical,stage=ordinal:I<II<III".
[[nodiscard]] Declarations parse_types(const std::string& list);

}  // namespace coterie::io
