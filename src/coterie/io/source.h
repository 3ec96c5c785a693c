#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "coterie/base/message.h"
#include "coterie/data/read_column.h"
#include "coterie/io/read_options.h"
#include "coterie/io/sheet.h"

namespace coterie::io {

/// A column of the file, before it has a role.
struct Field {
  TextColumn cells;                      ///< Only its name, if it is `typed`.
  std::optional<Column> typed;           ///< Where the format holds values and not text.
  std::optional<DeclaredType> declared;  ///< By the format or the user.
  Index number = 0;                      ///< Its place in the file, from 1.
  bool holds_row_names = false;
  bool is_annotation = false;  ///< The format says that it is no feature.

  [[nodiscard]] const std::string& name() const { return cells.name; }
  [[nodiscard]] Index size() const { return typed ? typed->size() : cells.size(); }

  /// Its cells, which for a typed field are first written out.
  const TextColumn& as_text();

  [[nodiscard]] static Field of(Column column);
};

/// A table in any format, with an object in each row.
struct Source {
  std::vector<Field> fields;
  std::vector<Rule> rules;
  CellRules cell_rules;
  bool decimal_is_known = false;
  bool has_semicolons = false;
  bool has_header = true;
  bool is_transposed = false;                ///< Its objects were the file's columns.
  std::vector<std::string> ignored_objects;  ///< The words of --ignore that meant those, and are dealt with.
  Remarks remarks;

  [[nodiscard]] Index rows() const { return fields.empty() ? 0 : fields.front().size(); }
  [[nodiscard]] std::vector<std::string> names() const;
};

/// A row of blanks is no object in a table, but in a file of labels it is an object without any.
enum class BlankRows : std::uint8_t { skip, keep };

/// Tells the format from the content. Those that say nothing of their layout come as a sheet.
[[nodiscard]] std::variant<Sheet, Source> read_format(std::istream& in, const ReadOptions& options);

/// Any format as a source, whose fields have numbers and distinct names.
[[nodiscard]] Source read_source(std::istream& in, const ReadOptions& options, BlankRows blank_rows = BlankRows::skip);

/// The same error, with "context: " before its message.
[[nodiscard]] InputError in_context(const Message& context, const InputError& error);

/// Calls `read` with the open file, "-" being standard input, and puts the file's name before any error.
void with_file(const std::string& path, const std::function<void(std::istream&)>& read);

}  // namespace coterie::io
