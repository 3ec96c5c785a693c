#pragma once

#include <tuple>

#include "coterie/base/citation.h"
#include "coterie/data/table.h"

namespace coterie {

/// Numbers x become log2(1 + x), so zeros stay zeros. A negative number is refused.
struct Logarithm {
  void fit(const Table& /*features*/, Remarks& /*remarks*/) {}
  void apply(Table& features) const;
  [[nodiscard]] bool accepts(const Table& /*features*/) const { return true; }
  [[nodiscard]] std::string describe(Bibliography& /*bibliography*/) const { return "transformed to log2(1 + x)"; }
  [[nodiscard]] std::vector<Index> narrow(const std::vector<Index>& outputs) { return outputs; }
  auto fields() { return std::tie(); }
};

}  // namespace coterie
