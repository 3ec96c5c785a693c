#pragma once

#include <tuple>

#include "coterie/base/citation.h"
#include "coterie/data/table.h"

namespace coterie {

/// Gives the lowest value of the table to blanks that mean "too low to detect", as in mass spectrometry. A table shows
/// that by its features of low mean having more blanks. Any other table is left as it is, and so is a row of only
/// blanks.
struct LowBlanks {
  double lowest = 0;

  /// For each feature, 1 if it has more blanks than chance gives the features of high mean. Empty if none is filled.
  std::vector<std::uint8_t> is_filled;

  void fit(const Table& features, Remarks& remarks);
  void apply(Table& features) const;
  [[nodiscard]] bool accepts(const Table& features) const;
  [[nodiscard]] std::string describe(Bibliography& bibliography) const;
  [[nodiscard]] std::vector<Index> narrow(const std::vector<Index>& outputs);
  [[nodiscard]] bool is_idle() const { return is_filled.empty(); }
  auto fields() { return std::tie(lowest, is_filled); }
};

}  // namespace coterie
