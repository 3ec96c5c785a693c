#pragma once

#include <string>
#include <vector>

#include "coterie/io/formats/xml.h"
#include "coterie/io/sheet.h"

namespace coterie::io {

/// What the cells of all the sheets of a workbook refer to.
struct WorkbookTables {
  std::vector<std::string> strings;
  std::vector<bool> date_styles;     ///< Whether each style shows its number as a date or a time.
  std::vector<bool> elapsed_styles;  ///< Whether it shows hours beyond 24, as [h]:mm:ss does.
  bool from_1904 = false;

  void read_strings(const Xml& part);
  void read_styles(const Xml& part);
};

/// How many cells of a sheet hold something. A sheet beyond the limits is refused here, before any cell is stored.
[[nodiscard]] Index count_cells(const Xml& worksheet);

/// The cells below the first `skipped_rows`, with their types. Merged cells are filled, and errors are missing.
[[nodiscard]] Sheet read_worksheet(const Xml& worksheet, const WorkbookTables& tables, Index skipped_rows);

}  // namespace coterie::io
