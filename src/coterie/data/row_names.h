#pragma once

#include <algorithm>
#include <span>

#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/data/table.h"

namespace coterie {

/// The first few of these rows by their IDs or, if the table has none, by the numbers that the user's interface gives.
[[nodiscard]] inline Message rows_in_words(const Table& table, std::span<const Index> rows) {
  constexpr std::size_t kShown = 10;
  Message words = !table.ids.empty() ? "" : rows.size() == 1 ? "row " : "rows ";
  for (std::size_t i = 0; i < std::min(kShown, rows.size()); ++i) {
    if (i > 0) words += ", ";
    words += table.ids.empty() ? message("{}", RowRef{rows[i]}) : Message(in_quotes(table.ids[rows[i]]));
  }
  if (rows.size() > kShown) words += message(" and {} more", rows.size() - kShown);
  return words;
}

}  // namespace coterie
