#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "coterie/data/table.h"
#include "coterie/io/read_options.h"
#include "coterie/io/unused_column.h"
#include "coterie/parse/text_column.h"

namespace coterie::io {

/// Reads a file in any of the formats in formats/, which are told apart by their content. "-" is
/// standard input. With `options.dissimilarities` the path may be empty; if it is not, that file gives only the
/// IDs, the truth and the annotations.
[[nodiscard]] Table read_table(const std::string& path, const ReadOptions& options = {});

/// The same, and `cells` receives the input's own columns, a cell for each object, to be written beside labels:
///
///   for (const TextColumn& column : cells) csv.text(column.name);  // then the further headings, and end_row()
///   for (const TextColumn& column : cells) csv.text(column[row]);  // then the row's label, and end_row()
[[nodiscard]] Table read_table(const std::string& path, const ReadOptions& options, std::vector<TextColumn>& cells);

/// The same, and `keys` receives the columns of `options.by`, as categories.
[[nodiscard]] Table read_table(const std::string& path, const ReadOptions& options, std::vector<Column>& keys);

/// A table, and what became of the columns that are not its features. Every column is in one or the other.
struct Reading {
  Table table;
  Index rows = 0;
  std::vector<UnusedColumn> unused;
  std::map<std::string, std::string> labels;  ///< By column: its question or description, where the file has one.
  std::vector<Column> keys;
};

/// Like read_table, but without its summary and its matrices, and content with a table that has no features.
[[nodiscard]] Reading examine(std::istream& in, const ReadOptions& given, std::vector<TextColumn>* cells = nullptr);

struct Source;

/// The same for a file that has been read.
[[nodiscard]] Reading examine(Source source, const ReadOptions& given, std::vector<TextColumn>* cells = nullptr);

}  // namespace coterie::io
