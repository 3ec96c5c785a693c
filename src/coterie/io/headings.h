#pragma once

#include <optional>

#include "coterie/data/cells/rules.h"
#include "coterie/io/read_options.h"
#include "coterie/io/sheet.h"

namespace coterie::io {

/// Where a table starts in its sheet.
struct Start {
  std::optional<Index> header;  ///< The row of names.
  Index first_row = 0;          ///< Of data. Every other row above it is a title, or holds units.
  std::optional<Index> labels;  ///< A row of questions or descriptions, one for each column.
};

/// Judges from the first rows, by whether they fit the types of the columns below, and says what it passed over.
[[nodiscard]] Start find_start(const Sheet& sheet, const ReadOptions& options, bool holds_labels, Remarks& remarks);

/// A heading that means an identifier and nothing else: "id", "name".
[[nodiscard]] bool is_id_heading(std::string_view heading);

/// One that often does: "patient_id", "Sample", "gene".
[[nodiscard]] bool may_be_id_heading(std::string_view heading);

/// One that does beyond doubt, even above numbers that repeat: "Sample Number", "CLIENTNUM", "patient_id".
[[nodiscard]] bool is_object_number_heading(std::string_view heading);

/// One that is usual above the names of variables: "gene", "probe_id".
[[nodiscard]] bool is_variable_heading(std::string_view heading);

/// What the first rows of a column are like.
struct ColumnSample {
  Index values = 0;  ///< Numbers, dates, intervals and sets.
  Index numbers = 0;
  Index fractions = 0;
  Index words = 0;
  Index distinct = 0;

  ColumnSample(const TextColumn& cells, Index first_row, const CellRules& rules);
};

}  // namespace coterie::io
