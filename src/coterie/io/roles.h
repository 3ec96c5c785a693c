#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coterie/io/selection.h"

namespace coterie::io {

/// What the options make of each field.
struct Roles {
  std::optional<Index> id;
  std::optional<Index> truth;
  std::optional<Index> weights;
  std::vector<Index> keys;
  std::vector<Index> annotations;
  std::vector<bool> chosen;                         ///< By --columns.
  std::vector<std::optional<UnusedColumn>> unused;  ///< For each field that is not a feature; without its name.

  /// From --truth, --weights, --by, --annotate, --columns and --ignore. Fields from `own_fields` on came from
  /// --metadata.
  Roles(const Source& source, const Selector& selector, const ReadOptions& options, Index own_fields);

  void assign(Index field, Role role) { unused[field] = {.role = role}; }
  void leave_out(Index field, Message reason) { unused[field] = {.reason = std::move(reason)}; }
};

/// "class" or "label": known classes, which are not to be clustered unless the user says so.
[[nodiscard]] bool is_class_heading(const std::string& heading);

/// Appends the columns of a second table, matched to these IDs by whichever of its columns holds most of them.
void join_metadata(Source& source, const TextColumn& ids, const ReadOptions& options);

/// "1", "2", ...
[[nodiscard]] TextColumn row_numbers(Index rows);

/// Gives the table its IDs, truth, weights and annotations.
void describe_objects(Source& source, const Roles& roles, Table& table);

}  // namespace coterie::io
