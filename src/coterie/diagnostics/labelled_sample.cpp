#include "coterie/diagnostics/labelled_sample.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/random.h"

namespace coterie {

LabelledSample::LabelledSample(const Partition& partition) : k(partition.k()) {
  constexpr Index kSampleSize = 1000;
  Random random(0);
  rows = random.sample(partition.size(), kSampleSize);
  std::erase_if(rows, [&](Index i) { return partition[i] == kNoLabel; });
  random.shuffle(rows);
  for (const Index i : rows) labels.push_back(partition[i]);
}

double runs_statistic(const LabelledSample& sample, const std::function<double(Index)>& key) {
  std::vector<std::pair<double, Label>> sorted;
  std::vector<double> sizes(sample.k);
  for (std::size_t i = 0; i < sample.rows.size(); ++i) {
    const double value = key(static_cast<Index>(i));
    if (std::isnan(value)) continue;
    sorted.emplace_back(value, sample.labels[i]);
    ++sizes[sample.labels[i]];
  }
  if (2 * sorted.size() < sample.rows.size()) return 0;
  std::stable_sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  double changes = 0;
  for (std::size_t i = 1; i < sorted.size(); ++i) changes += sorted[i].second != sorted[i - 1].second ? 1 : 0;
  const auto n = static_cast<double>(sorted.size());
  const double expected = n - (std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0.0) / n);
  return expected > 0 ? 1 - (changes / expected) : 0;
}

}  // namespace coterie
