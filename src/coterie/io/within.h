#pragma once

#include <string>
#include <vector>

#include "coterie/data/table.h"

namespace coterie::io {

/// Some clusters of an earlier result: "clusters.csv:2", or "clusters.csv:2,3".
struct Within {
  std::string path;
  std::vector<std::string> clusters;

  [[nodiscard]] static Within parse(const std::string& text);

  /// The rows of the table whose IDs have one of the clusters in the file's column `cluster`.
  [[nodiscard]] std::vector<Index> rows_of(const Table& table, Remarks& remarks) const;
};

}  // namespace coterie::io
