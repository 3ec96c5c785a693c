#include "coterie/explain/followed_features.h"

#include <algorithm>

#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/explain/profiles.h"
#include "coterie/validate/excerpt.h"

namespace coterie {

void name_followed_features(std::vector<Alternative>& alternatives, std::span<const Column> columns) {
  constexpr Index kMaxRows = 2000;
  constexpr std::size_t kMaxNamed = 3;
  constexpr double kWorthNaming = 0.1;
  if (alternatives.size() < 2) return;
  const std::vector<Index> rows = Random(0).sample(alternatives.front().partition.size(), kMaxRows);
  std::vector<std::vector<Label>> labels;
  for (const Alternative& alternative : alternatives) labels.push_back(labels_at(alternative.partition, rows));
  Matrix<double> separations(std::ssize(columns), std::ssize(alternatives));
  parallel_for(std::ssize(columns), [&](Index j) {
    const Column some = columns[j].select(rows);
    for (Index a = 0; a < separations.columns(); ++a)
      separations(j, a) = separation(some, labels[a], alternatives[a].partition.k());
  });
  for (Index a = 0; a < separations.columns(); ++a) {
    std::vector<Index> order = iota(separations.rows());
    std::erase_if(order, [&](Index j) { return separations(j, a) < kWorthNaming; });
    std::ranges::stable_sort(order, std::greater(), [&](Index j) {
      double rival = 0;
      for (Index other = 0; other < separations.columns(); ++other)
        rival = std::max(rival, other == a ? 0 : separations(j, other));
      return separations(j, a) - (0.75 * rival);
    });
    order.resize(std::min(order.size(), kMaxNamed));
    for (const Index j : order) alternatives[a].features.push_back(columns[j].name);
  }
}

}  // namespace coterie
