#include "coterie/outliers/strays.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/base/quantile.h"
#include "coterie/ensemble/lens.h"
#include "coterie/numeric/median.h"
#include "coterie/numeric/vectors.h"
#include "coterie/outliers/nearest_observed.h"
#include "coterie/outliers/outliers.h"
#include "coterie/transform/map_numbers.h"

namespace coterie {
namespace {

constexpr Index kRowsToLook = 1000;
constexpr Index kRowsToMeasure = 4000;

using KeyedRows = std::vector<std::pair<std::uint64_t, Index>>;

void keep_least(KeyedRows& rows, Index count) {
  if (std::ssize(rows) <= count) return;
  std::ranges::nth_element(rows, rows.begin() + count - 1);
  rows.resize(count);
}

/// So many rows whose numbers have the least hashes.
KeyedRows least_hashes(const Table& table, Index count) {
  constexpr Index kPart = 1 << 20;
  constexpr Index kBlock = 1024;
  std::vector<KeyedRows> parts((table.rows() + kPart - 1) / kPart);
  parallel_blocks(table.rows(), kPart, [&](Index begin, Index end) {
    KeyedRows& kept = parts[begin / kPart];
    std::uint64_t bound = UINT64_MAX;
    for (Index first = begin; first < end; first += kBlock) {
      std::vector<std::uint64_t> hashes(std::min(kBlock, end - first));
      for (const Column& column : table.columns) {
        if (!is_plain_number(column)) continue;
        for (Index i = 0; i < std::ssize(hashes); ++i) {
          const double x = column.values[first + i];
          hashes[i] += std::isnan(x) ? 0 : Random::mix(std::bit_cast<std::uint64_t>(x + 0.0));
        }
      }
      for (Index i = 0; i < std::ssize(hashes); ++i) {
        if (hashes[i] <= bound) kept.emplace_back(hashes[i], first + i);
      }
      if (std::ssize(kept) <= 2 * count) continue;
      keep_least(kept, count);
      bound = kept.back().first;
    }
    keep_least(kept, count);
  });
  KeyedRows all;
  for (const KeyedRows& part : parts) all.insert(all.end(), part.begin(), part.end());
  keep_least(all, count);
  return all;
}

/// Up to `count` distinct rows, chosen and ordered by their numbers alone.
std::vector<Index> sample_by_content(const Table& table, Index count) {
  KeyedRows keys = least_hashes(table, 16 * count);  // There is room for rows that come many times.
  std::ranges::sort(keys, [&](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : row_hash(table, a.second) < row_hash(table, b.second);
  });
  const auto is_same = [&](const auto& a, const auto& b) {
    return a.first == b.first && row_hash(table, a.second) == row_hash(table, b.second);
  };
  keys.erase(std::unique(keys.begin(), keys.end(), is_same), keys.end());
  std::vector<Index> rows;
  for (Index i = 0; i < std::min(count, std::ssize(keys)); ++i) rows.push_back(keys[i].second);
  return rows;
}

OutlierDetector detector_by_content(const Table& table, Index count) {
  Table sample = table.select(sample_by_content(table, count));
  Encoding encoding = Encoding::fit(sample, Scale::standard);
  return OutlierDetector::fit(Objects(std::move(sample), std::move(encoding)), Random(0));
}

/// The tails of round clusters also reach into the corners of the box, but they thin out on the way. The rows of a
/// background lie as far from the inliers as points do that are drawn evenly from the same empty space.
bool outliers_spread_evenly(const Table& table, const OutlierDetector& detector) {
  constexpr Index kProbes = 2000;
  constexpr double kMinDistanceRatio = 0.9;
  constexpr double kClearShareOfBox = 0.6;  // No tails fill so much, and a few rows give a rough ratio.
  const Objects sample(table.select(sample_by_content(table, kRowsToMeasure)), detector.encoding);
  const std::vector<double> scores = detector.scores(sample.table);
  std::vector<Index> inliers;
  std::vector<Index> outliers;
  for (Index i = 0; i < sample.size(); ++i) {
    if (!std::ranges::binary_search(sample.incomplete, i)) (is_outlier(scores[i]) ? outliers : inliers).push_back(i);
  }
  if (inliers.empty() || outliers.empty()) return false;
  const Tiles dense = sample.features.select(inliers);
  const auto distances_of = [&](const Tiles& points) {
    const Neighbours nearest = nearest_points(points, dense, 1);
    std::vector<double> distances;
    for (const float square : nearest.squared_distances.values()) distances.push_back(std::sqrt(square));
    return distances;
  };
  Random random(0);
  std::vector<double> of_rows = distances_of(sample.features.select(outliers));
  std::vector<double> of_probes = distances_of(uniform_probes(detector.references, kProbes, random));
  // The empty space begins about where the outliers do.
  const double edge = interpolated_quantile(of_rows, 0.1);
  const auto mean_beyond_edge = [&](std::vector<double>& distances) {
    std::erase_if(distances, [&](double distance) { return distance < edge; });
    return std::reduce(distances.begin(), distances.end()) / static_cast<double>(distances.size());
  };
  const double ratio = mean_beyond_edge(of_rows) / mean_beyond_edge(of_probes);
  return ratio >= kMinDistanceRatio || static_cast<double>(of_probes.size()) >= kClearShareOfBox * kProbes;
}

}  // namespace

std::vector<Index> rows_without_the_common_profile(const Table& table) {
  constexpr Index kMinFeatures = 200;
  constexpr Index kFeaturesCompared = 500;
  constexpr double kMinUsual = 0.8;   // The median row's rank correlation with the features' medians.
  constexpr double kMinSound = 0.55;  // That of every row that is not faulty.
  constexpr double kMaxFaulty = 0.2;  // Either way, since a row that mirrors the profile has some meaning.
  constexpr Index kRowsForEachFault = 10;
  if (std::ssize(table.columns) < kMinFeatures || table.rows() > kRowsToMeasure) return {};
  std::vector<std::pair<double, Index>> medians(table.columns.size(), {NAN, 0});
  parallel_for(std::ssize(medians), [&](Index j) {
    if (!is_plain_number(table.columns[j])) return;
    if (std::vector<double> values = observed_numbers(table.columns[j]); !values.empty())
      medians[j] = {median(values), j};
  });
  std::erase_if(medians, [](const auto& entry) { return std::isnan(entry.first); });
  if (std::ssize(medians) < kMinFeatures) return {};
  std::ranges::sort(medians);
  const std::size_t step = 1 + (medians.size() / kFeaturesCompared);
  std::vector<double> correlations(table.rows());
  parallel_for(table.rows(), [&](Index i) {
    std::vector<float> usual;
    std::vector<float> own;
    for (std::size_t m = 0; m < medians.size(); m += step) {
      const auto [value, j] = medians[m];
      if (table.columns[j].is_missing(i)) continue;
      usual.push_back(static_cast<float>(value));
      own.push_back(static_cast<float>(table.columns[j].values[i]));
    }
    correlations[i] = 2 * std::ssize(own) < kMinFeatures ? 1 : rank_correlation(usual, own);
  });
  std::vector<Index> rows = iota(table.rows());
  std::erase_if(rows, [&](Index i) { return correlations[i] >= kMinSound; });
  const bool are_apart = std::ranges::all_of(rows, [&](Index i) { return std::abs(correlations[i]) <= kMaxFaulty; });
  if (!are_apart || kRowsForEachFault * std::ssize(rows) > table.rows() || median(correlations) < kMinUsual)
    rows.clear();
  return rows;
}

std::vector<Index> rows_with_gross_values(const Objects& objects) {
  constexpr Index kMaxRows = 5;
  constexpr Index kMinValues = 50;
  constexpr double kRanges = 10;
  // Once it is scaled, one value adds at most the number of rows to a squared distance. Among many features that is
  // little.
  constexpr Index kMinRowsPerFeature = 10;
  if (objects.size() < kMinRowsPerFeature * objects.table.features()) return {};
  std::vector<Index> rows;
  for (Index j = 0; j < std::ssize(objects.table.columns); ++j) {
    const Column& column = objects.table.columns[j];
    const Encoding::Variable& variable = objects.encoding.variables[j];
    // So few values so far out leave the deviation a small part of the range, which spares most columns a pass.
    const double largest_part =
        std::sqrt((2.0 * kMaxRows / static_cast<double>(objects.size())) + (0.5 / kRanges / kRanges));
    if (!is_plain_number(column) || variable.deviation > largest_part * variable.range) continue;
    std::vector<double> values = observed_numbers(column);
    if (std::ssize(values) < kMinValues) continue;
    std::ranges::nth_element(values, values.begin() + kMaxRows);
    const double low = values[kMaxRows];
    std::ranges::nth_element(values, values.begin() + kMaxRows, std::greater());
    const double high = values[kMaxRows];
    for (Index i = 0; i < column.size() && high > low; ++i) {
      if (std::max(low - column.values[i], column.values[i] - high) > kRanges * (high - low)) rows.push_back(i);
    }
  }
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return std::ssize(rows) <= kMaxRows ? rows : std::vector<Index>();
}

std::vector<Index> scattered_rows(const Objects& objects) {
  constexpr Index kMaxFeatures = 10;
  constexpr double kMinShare = 0.02;  // Fewer are the edges of the clusters.
  constexpr double kMaxShare = 0.25;
  const std::vector<Column>& columns = objects.table.columns;
  if (std::ssize(columns) > kMaxFeatures || !std::ranges::all_of(columns, is_plain_number)) return {};
  std::vector<Index> order = iota(std::ssize(columns));
  std::ranges::stable_sort(order, {}, [&](Index j) { return objects.encoding.variables[j].range; });
  Table table;
  for (const Index j : order) table.columns.push_back(columns[j]);

  OutlierDetector detector = detector_by_content(table, kRowsToLook);
  if (detector.limits.max_isolation > 0 && table.rows() > 2 * kRowsToLook)
    detector = detector_by_content(table, kRowsToMeasure);
  if (detector.limits.max_isolation == 0) return {};
  const std::vector<double> scores = detector.scores(table);
  std::vector<Index> rows = iota(table.rows());
  std::erase_if(rows, [&](Index i) { return !is_outlier(scores[i]); });
  const double share = static_cast<double>(rows.size()) / static_cast<double>(table.rows());
  return share >= kMinShare && share <= kMaxShare && outliers_spread_evenly(table, detector) ? rows
                                                                                             : std::vector<Index>();
}

std::vector<Index> nearest_others(const Objects& strays, const Objects& others) {
  const std::vector<Index> sample = sample_by_content(others.table, kRowsToMeasure);
  const Tiles points = Lens().of_rows(others, sample);
  std::vector<Index> nearest(strays.size());
  parallel_blocks(strays.size(), 512, [&](Index begin, Index end) {
    const Neighbours found = nearest_by_observed_features(strays.features.select(iota(begin, end)), points, 1);
    for (Index i = begin; i < end; ++i) nearest[i] = sample[found.points(i - begin, 0)];
  });
  return nearest;
}

}  // namespace coterie
