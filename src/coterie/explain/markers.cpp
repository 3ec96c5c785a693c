#include "coterie/explain/markers.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/parallel.h"

namespace coterie {
namespace {

/// One for each cluster, with an AUC of NaN where there is nothing to compare.
std::vector<Marker> markers_of_feature(const Column& column, std::span<const Label> labels, int k) {
  std::vector<std::pair<double, Label>> cells;
  for (Index i = 0; i < std::ssize(labels) && column.type == ColumnType::numeric; ++i) {
    if (labels[i] != kNoLabel && !column.is_missing(i)) cells.emplace_back(column.values[i], labels[i]);
  }
  std::ranges::sort(cells);
  std::vector<double> sizes(k);
  std::vector<double> rank_sums(k);
  std::vector<double> sums(k);
  std::vector<double> above_zero(k);
  for (std::size_t first = 0, last = 0; first < cells.size(); first = last) {
    while (last < cells.size() && cells[last].first == cells[first].first) ++last;
    for (std::size_t i = first; i < last; ++i) {
      const auto [value, label] = cells[i];
      ++sizes[label];
      above_zero[label] += value > 0 ? 1 : 0;
      rank_sums[label] += static_cast<double>(first + last + 1) / 2;
      sums[label] += value - cells[cells.size() / 2].first;  // About the median, so that a large offset costs nothing.
    }
  }
  const double total = std::accumulate(sums.begin(), sums.end(), 0.0);
  std::vector<Marker> markers(k, {.auc = NAN});
  for (Label c = 0; c < k; ++c) {
    const double others = static_cast<double>(cells.size()) - sizes[c];
    if (sizes[c] == 0 || others == 0) continue;
    markers[c].auc = (rank_sums[c] - (sizes[c] * (sizes[c] + 1) / 2)) / (sizes[c] * others);
    markers[c].difference = (sums[c] / sizes[c]) - ((total - sums[c]) / others);
    markers[c].share = above_zero[c] / sizes[c];
  }
  return markers;
}

}  // namespace

std::vector<std::vector<Marker>> markers_by_cluster(std::span<const Column> columns, std::span<const Label> labels,
                                                    int k) {
  std::vector<std::vector<Marker>> clusters(k, std::vector<Marker>(columns.size()));
  parallel_for("markers", std::ssize(columns), [&](Index j) {
    const std::vector<Marker> own = markers_of_feature(columns[j], labels, k);
    for (Label c = 0; c < k; ++c) clusters[c][j] = {j, own[c].auc, own[c].difference, own[c].share};
  });
  for (std::vector<Marker>& markers : clusters) {
    std::erase_if(markers, [](const Marker& marker) { return std::isnan(marker.auc + marker.difference); });
    std::ranges::stable_sort(markers, std::greater(), [](const Marker& m) { return std::pair(m.auc, m.difference); });
  }
  return clusters;
}

}  // namespace coterie
