#pragma once

#include <string>
#include <utility>
#include <vector>

#include "coterie/data/table.h"
#include "coterie/parse/text_column.h"

namespace coterie {

/// Learns how a file writes a column: from its cells when they have just been read, and from the column once it has
/// been interpreted, by when the cells are gone.
class OriginTracer {
 public:
  OriginTracer(const TextColumn& cells, const Column& read);

  /// Completes the column's `origin`.
  void describe(Column& interpreted) const;

 private:
  Origin origin_;
  std::vector<std::pair<std::string, Index>> first_rows_;  ///< Of each distinct cell of a category or a rank.
};

}  // namespace coterie
