#pragma once

#include <tuple>

#include "coterie/base/citation.h"
#include "coterie/data/table.h"

namespace coterie {

/// Subtracts each numeric feature's median, which matters to correlations between objects.
struct Centring {
  std::vector<double> medians;  ///< One for each feature.

  void fit(const Table& features, Remarks& remarks);
  void apply(Table& features) const;
  [[nodiscard]] bool accepts(const Table& features) const { return medians.size() == features.columns.size(); }
  [[nodiscard]] std::string describe(Bibliography& /*bibliography*/) const { return "centred on their medians"; }
  [[nodiscard]] std::vector<Index> narrow(const std::vector<Index>& outputs);
  auto fields() { return std::tie(medians); }
};

}  // namespace coterie
