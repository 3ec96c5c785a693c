#include "coterie/explain/sql_dialect.h"

#include <array>

#include "coterie/base/named.h"
#include "coterie/explain/typing_rule.h"

namespace coterie {
namespace {

// SQLite takes an unknown name in double quotes for a string, and refuses one in backticks.
constexpr auto kDialects = std::to_array<SqlDialect>({{"standard"},
                                                      {"postgresql"},
                                                      {"duckdb"},
                                                      {"sqlite", '`'},
                                                      {"mysql", '`', true},
                                                      {"mariadb", '`', true},
                                                      {"bigquery", '`', true, false, "NUMERIC"},
                                                      {"spark", '`', true, false},
                                                      {"databricks", '`', true, false},
                                                      {"hive", '`', true, false}});

std::string with_backslashes(std::string_view text, char quote) {
  std::string quoted(1, quote);
  for (const char letter : text) {
    if (letter == quote || letter == '\\' || letter == '\n' || letter == '\r') quoted += '\\';
    quoted += letter == '\n' ? 'n' : letter == '\r' ? 'r' : letter;
  }
  return quoted + quote;
}

std::string with_doubled(std::string_view text, char quote, bool doubles_backslashes) {
  std::string quoted(1, quote);
  for (const char letter : text)
    quoted.append(letter == quote || (doubles_backslashes && letter == '\\') ? 2 : 1, letter);
  return quoted + quote;
}

}  // namespace

std::string SqlDialect::column(std::string_view heading) const {
  // BigQuery escapes a name as it does a string.
  return name == "bigquery" ? with_backslashes(heading, quote) : with_doubled(heading, quote, false);
}

std::string SqlDialect::string(std::string_view text) const {
  return doubles_apostrophes ? with_doubled(text, '\'', has_backslashes) : with_backslashes(text, '\'');
}

const SqlDialect& sql_dialect(std::string_view name) { return named(kDialects, name, "SQL dialect"); }

std::vector<std::string> sql_dialects() { return names_of(kDialects); }

}  // namespace coterie
