#include "coterie/transform/logarithm.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/transform/map_numbers.h"
#include "coterie/transform/sparse_features.h"

namespace coterie {

void Logarithm::apply(Table& features) const {
  check_not_negative(features, option("log"));
  // A rule's bound may lie below every value that has a logarithm.
  const auto log2_1p = [](double x) { return std::log2(1 + std::max(x, -1.0)); };
  for (Index j = 0; j < std::ssize(features.columns); ++j) {
    if (holds_numbers(features.columns[j])) map_numbers(features, j, log2_1p);
  }
  if (!features.sparse) return;
  change_rows(features, [&](std::span<const std::int32_t>, std::span<float> values) {
    for (float& x : values) x = static_cast<float>(log2_1p(x));
  });
}

}  // namespace coterie
