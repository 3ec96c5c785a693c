#pragma once

#include <string>
#include <string_view>

namespace coterie {

/// How a database wants names and strings quoted.
struct SqlDialect {
  std::string_view name;
  char quote = '"';                 ///< Around a name.
  bool has_backslashes = false;     ///< Whether a backslash escapes the next character of a string.
  bool doubles_apostrophes = true;  ///< If not, a backslash escapes them too.
  std::string_view number_type = "DECIMAL(38, 9)";

  [[nodiscard]] std::string column(std::string_view heading) const;
  [[nodiscard]] std::string string(std::string_view text) const;
};

/// Throws InputError for an unknown name.
[[nodiscard]] const SqlDialect& sql_dialect(std::string_view name);

}  // namespace coterie
