#pragma once

#include <string>
#include <vector>

#include "command.h"
#include "coterie/io/outputs.h"
#include "coterie/io/read_table.h"
#include "coterie/report/report.h"
#include "coterie/search/search.h"

namespace coterie::cli {

/// What `cluster`, `combine` and `search` have found.
struct Answer {
  const Result& result;
  const Table& table;                ///< For `combine`, only its IDs, truth and annotations.
  std::vector<std::string> command;  ///< The words of the command that repeats the run.
  const SearchResult* search = nullptr;
  const std::vector<TextColumn>* cells = nullptr;  ///< The input's own columns, for --append.
  io::ReadOptions reading;                         ///< For --model.
};

/// Writes a report's page to a file and its figures to a folder. Either path may be empty.
void write_page_and_figures(const Report& made, const std::string& page, const std::string& figures,
                            io::Outputs& outputs);

/// Where the answer goes.
struct Destinations {
  std::string labels;
  std::string json;
  std::string members;
  std::string model;
  std::string folder;
  std::string page;
  std::string figures;
  std::string rules;
  std::string sql;
  std::string title;
  std::vector<std::string> names;  ///< For `name_clusters`.
  bool with_rows = false;
  bool append = false;
  bool quiet = false;

  bool operator==(const Destinations&) const = default;

  /// Without `from_table`, those that need a table's features are left out.
  [[nodiscard]] std::vector<Option> options(bool from_table);

  /// Refuses at once what could not be written.
  [[nodiscard]] io::Outputs reserve(const std::vector<std::string>& inputs) const;

  /// Writes every output, and then the summary.
  void write(const Answer& answer, io::Outputs& outputs) const;
};

}  // namespace coterie::cli
