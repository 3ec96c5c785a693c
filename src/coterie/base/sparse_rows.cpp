#include "coterie/base/sparse_rows.h"

#include <numeric>

namespace coterie {

SparseRows SparseRows::select(std::span<const Index> chosen) const {
  SparseRows result{.columns = columns};
  Index count = 0;
  for (const Index i : chosen) count += starts[i + 1] - starts[i];
  result.indices.reserve(count);
  result.values.reserve(count);
  for (const Index i : chosen) {
    result.indices.insert(result.indices.end(), indices.begin() + starts[i], indices.begin() + starts[i + 1]);
    result.values.insert(result.values.end(), values.begin() + starts[i], values.begin() + starts[i + 1]);
    result.end_row();
  }
  return result;
}

SparseRows SparseRows::transposed() const {
  SparseRows result{rows(), std::vector<Index>(columns + 1), std::vector<std::int32_t>(entries()),
                    std::vector<float>(entries())};
  for (const std::int32_t j : indices) ++result.starts[j + 1];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  std::vector<Index> next = result.starts;
  for (Index i = 0; i < rows(); ++i) {
    for (Index entry = starts[i]; entry < starts[i + 1]; ++entry) {
      const Index place = next[indices[entry]]++;
      result.indices[place] = static_cast<std::int32_t>(i);
      result.values[place] = values[entry];
    }
  }
  return result;
}

}  // namespace coterie
