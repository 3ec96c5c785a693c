#include "coterie/outliers/outliers.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>

#include "coterie/base/dissimilarities.h"
#include "coterie/base/parallel.h"
#include "coterie/ensemble/view.h"
#include "coterie/outliers/nearest_observed.h"

namespace coterie {
namespace {

/// More references resolve smaller clusters, and every row is measured against each. A wide table gets fewer, so that
/// a model stays small.
constexpr Index kMaxReferences = 4000;
constexpr Index kMinReferences = 250;
constexpr Index kMaxReferenceValues = 2'000'000;

/// The estimate compares all pairs of its sample, in at most about so many operations.
constexpr double kEstimateOperations = 3e7;
constexpr Index kMaxObjectsForEstimate = 1000;
constexpr Index kMinObjectsForEstimate = 100;

/// A feature with no more values is discrete: the space between them is empty whether or not there is a background.
constexpr std::size_t kMaxDiscreteValues = 10;

/// An imputed object may lie where no real one does, so incomplete objects are drawn only if they are the majority.
Matrix<float> reference_sample(const Objects& objects, Index count, Random& random) {
  std::vector<Index> rows = random.sample(objects.size(), count);
  if (2 * std::ssize(objects.incomplete) <= objects.size()) {
    std::vector<Index> complete = rows;
    std::erase_if(complete, [&](Index row) { return std::ranges::binary_search(objects.incomplete, row); });
    if (!complete.empty()) rows = std::move(complete);
  }
  View view;
  view.draw_donors(objects, random);
  return view.of_rows(objects, rows).rows(iota(std::ssize(rows)));
}

/// Leaves one of each set of equal rows, and returns how many there were of each.
std::vector<Index> merge_equal_rows(Matrix<float>& rows) {
  std::vector<Index> order = iota(rows.rows());
  std::ranges::sort(order,
                    [&](Index a, Index b) { return std::ranges::lexicographical_compare(rows.row(a), rows.row(b)); });
  std::vector<float> values;
  std::vector<Index> copies;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::span<const float> row = rows.row(order[i]);
    if (i == 0 || !std::ranges::equal(row, rows.row(order[i - 1]))) {
      values.insert(values.end(), row.begin(), row.end());
      copies.push_back(0);
    }
    ++copies.back();
  }
  rows = Matrix<float>(std::ssize(copies), rows.columns(), std::move(values));
  return copies;
}

std::vector<Index> continuous_features(const Matrix<float>& rows) {
  std::vector<Index> features = iota(rows.columns());
  std::erase_if(features, [&](Index f) {
    std::set<float> values;
    for (Index i = 0; i < rows.rows() && values.size() <= kMaxDiscreteValues; ++i) values.insert(rows(i, f));
    return values.size() <= kMaxDiscreteValues;
  });
  return features;
}

/// Points that are uniform over the range of each continuous feature, and have a reference's values in the others.
Tiles uniform_probes(const Matrix<float>& references, std::span<const Index> continuous, Random& random) {
  constexpr Index kMaxProbes = 1000;
  Matrix<float> probes(std::min(kMaxProbes, 2 * references.rows()), references.columns());
  for (Index i = 0; i < probes.rows(); ++i) {
    std::ranges::copy(references.row(random.below(references.rows())), probes.row(i).begin());
  }
  for (const Index f : continuous) {
    float minimum = references(0, f);
    float maximum = minimum;
    for (Index i = 1; i < references.rows(); ++i) {
      minimum = std::min(minimum, references(i, f));
      maximum = std::max(maximum, references(i, f));
    }
    for (Index i = 0; i < probes.rows(); ++i) probes(i, f) = static_cast<float>(random.uniform(minimum, maximum));
  }
  return Tiles(probes);
}

struct SampleFit {
  Matrix<float> references;
  OutlierLimits limits;
  Neighbours nearest;  ///< Among the references.
};

SampleFit fit_to_sample(const Objects& objects, Index count, Random& random) {
  SampleFit fit{.references = reference_sample(objects, count, random)};
  std::vector<Index> copies = merge_equal_rows(fit.references);
  const std::vector<Index> continuous = continuous_features(fit.references);
  const Tiles points(fit.references);
  fit.nearest = nearest_points(points, points, OutlierLimits::kListed);
  fit.limits = OutlierLimits::fit(fit.nearest, std::move(copies), std::ssize(continuous));
  if (continuous.empty()) return fit;
  const Tiles probes = uniform_probes(fit.references, continuous, random);
  fit.limits.fit_background(fit.nearest, nearest_points(probes, points, OutlierLimits::kListed),
                            std::ssize(continuous));
  return fit;
}

/// For each object, the position of the first that is at a dissimilarity of 0 from it among `distinct`, which it fills.
std::vector<Index> merge_equal_objects(const Matrix<double>& distance_matrix, std::vector<Index>& distinct) {
  std::vector<Index> positions(distance_matrix.rows());
  for (Index i = 0; i < distance_matrix.rows(); ++i) {
    positions[i] =
        std::ranges::find_if(distinct, [&](Index j) { return distance_matrix(i, j) == 0; }) - distinct.begin();
    if (positions[i] == std::ssize(distinct)) distinct.push_back(i);
  }
  return positions;
}

}  // namespace

OutlierDetector OutlierDetector::fit(const Objects& objects, Random random) {
  const Index count = std::clamp(kMaxReferenceValues / objects.features.features(), kMinReferences, kMaxReferences);
  SampleFit fit = fit_to_sample(objects, count, random);
  return {objects.encoding, std::move(fit.references), std::move(fit.limits)};
}

std::vector<double> OutlierDetector::scores(const Table& table) const {
  constexpr Index kRowsAtOnce = 512;
  const Objects objects(table, encoding);
  const Tiles points(references);
  std::vector<double> found(objects.size());
  const auto score = [&](std::span<const Index> all, auto nearest) {
    parallel_blocks(std::ssize(all), kRowsAtOnce, [&](Index begin, Index end) {
      const std::span<const Index> rows = all.subspan(begin, end - begin);
      const std::vector<double> part =
          limits.scores(nearest(objects.features.select(rows), points, OutlierLimits::kListed));
      for (std::size_t i = 0; i < rows.size(); ++i) found[rows[i]] = part[i];
    });
  };
  std::vector<Index> complete = iota(objects.size());
  std::erase_if(complete, [&](Index row) { return std::ranges::binary_search(objects.incomplete, row); });
  score(complete, nearest_points);
  score(objects.incomplete, nearest_by_observed_features);
  return found;
}

bool OutlierDetector::fits(const std::vector<Column>& columns) const {
  const Index count = references.rows();
  return encoding.fits(columns) && references.columns() == encoding.features() && std::ssize(limits.copies) == count &&
         std::ssize(limits.spacings) == count && limits.neighbours >= 0 &&
         limits.neighbours < std::min(count, OutlierLimits::kListed) &&
         std::ranges::all_of(
             limits.copies, [](Index copies) { return copies > 0; }) &&
         std::ranges::all_of(limits.spacings, [](float spacing) { return spacing > 0; });
}

std::vector<double> outlier_scores(const Matrix<double>& distance_matrix) {
  std::vector<Index> distinct;
  const std::vector<Index> positions = merge_equal_objects(distance_matrix, distinct);
  const Index count = std::ssize(distinct);
  std::vector<Index> copies(count);
  for (const Index position : positions) ++copies[position];

  // Scores do not depend on the unit, and this one keeps the squares within float32.
  const double unit = std::max(std::ranges::max(distance_matrix.values()), std::numeric_limits<double>::min());
  const Index listed = std::min(count, OutlierLimits::kListed);
  Neighbours nearest{{count, listed}, {count, listed}};
  parallel_for(count, [&](Index i) {
    std::vector<std::pair<double, Label>> others(count);
    for (Label j = 0; j < count; ++j) others[j] = {distance_matrix(distinct[i], distinct[j]) / unit, j};
    std::partial_sort(others.begin(), others.begin() + listed, others.end());
    for (Index r = 0; r < listed; ++r) {
      nearest.points(i, r) = others[r].second;
      nearest.squared_distances(i, r) = static_cast<float>(others[r].first * others[r].first);
    }
  });
  const std::vector<double> of_distinct = OutlierLimits::fit(nearest, std::move(copies), 0).scores(nearest);
  std::vector<double> scores(positions.size());
  std::ranges::transform(positions, scores.begin(), [&](Index position) { return of_distinct[position]; });
  return scores;
}

double estimated_outlier_share(const Objects& objects, Random random) {
  if (!objects.table.dissimilarities.empty()) {
    const std::vector<double> scores = outlier_scores(submatrix(*objects.table.dissimilarities.front().square,
                                                                random.sample(objects.size(), kMaxObjectsForEstimate)));
    return static_cast<double>(std::ranges::count_if(scores, is_outlier)) / static_cast<double>(scores.size());
  }
  const auto affordable =
      static_cast<Index>(std::sqrt(kEstimateOperations / static_cast<double>(objects.features.features())));
  const auto [references, limits, nearest] =
      fit_to_sample(objects, std::clamp(affordable, kMinObjectsForEstimate, kMaxObjectsForEstimate), random);
  const std::vector<double> scores = limits.scores(nearest);
  Index outliers = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) outliers += is_outlier(scores[i]) ? limits.copies[i] : 0;
  return static_cast<double>(outliers) / static_cast<double>(std::reduce(limits.copies.begin(), limits.copies.end()));
}

}  // namespace coterie
