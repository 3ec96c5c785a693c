#include "coterie/model/validation.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "coterie/base/parallel.h"
#include "coterie/cluster/kmeans.h"
#include "coterie/cluster/labels.h"
#include "coterie/cluster/microaggregation.h"
#include "coterie/cluster/neighbours.h"
#include "coterie/numeric/principal.h"
#include "coterie/numeric/vectors.h"

namespace coterie {
namespace {

constexpr Index kNullCohorts = 99;

/// The chance that a cohort without clusters gets any validated.
constexpr double kValidationLevel = 0.03;

/// A cohort and a model's landmarks in the cohort's leading components.
struct CohortSpace {
  Matrix<float> scores;
  Matrix<float> landmarks;

  CohortSpace(Matrix<float> rows, Matrix<float> points, Index dimensions) {
    std::vector<float> mean(rows.columns());
    for (Index i = 0; i < rows.rows(); ++i) add_multiple(mean, 1 / static_cast<float>(rows.rows()), rows.row(i));
    for (Matrix<float>* matrix : {&rows, &points}) {
      for (Index i = 0; i < matrix->rows(); ++i) add_multiple(matrix->row(i), -1, mean);
    }
    const Matrix<float> directions = principal_directions(rows, std::min(dimensions, rows.columns()));
    scores = row_products(rows, directions);
    landmarks = row_products(points, directions);
  }

  [[nodiscard]] Matrix<float> null_cohort(Random random) const {
    Matrix<float> cloud(scores.rows(), scores.columns());
    for (Index d = 0; d < scores.columns(); ++d) {
      double variance = 0;
      for (Index i = 0; i < scores.rows(); ++i) variance += scores(i, d) * scores(i, d);
      const double deviation = std::sqrt(variance / static_cast<double>(scores.rows()));
      for (Index i = 0; i < scores.rows(); ++i) cloud(i, d) = static_cast<float>(deviation * random.normal());
    }
    return cloud;
  }
};

struct InGroup {
  double proportion = NAN;
  double excess = 0;  ///< Over the cluster's share of the rows, from 0 for chance to 1. It is 0 for a few rows.
};

/// Each row is in the cluster of its nearest landmark. It has the root of the number of rows for neighbours or, in a
/// smaller cluster, as many as could be in that cluster.
std::vector<InGroup> in_group_proportions(const Matrix<float>& rows, const Matrix<float>& landmarks,
                                          std::span<const Label> clusters, int k) {
  const Tiles data(rows);
  const Index n = rows.rows();
  const std::vector<Label> labels = labels_of_groups(nearest_centres(data, landmarks), clusters);
  const Matrix<Label> nearest = nearest_points(data, data, 1 + static_cast<Index>(std::sqrt(n))).points;
  std::vector<InGroup> found(k);
  for (const std::vector<Index>& own : groups_by_label(labels)) {
    const Index size = std::ssize(own);
    if (size < kMinGroup || size > n - kMinGroup) continue;
    const Index reach = std::min(nearest.columns(), size) - 1;
    double inside = 0;
    for (const Index i : own) {
      for (const Label other : nearest.row(i).subspan(1, reach)) inside += labels[other] == labels[i] ? 1 : 0;
    }
    const double proportion = inside / static_cast<double>(size * reach);
    const double share = static_cast<double>(size) / static_cast<double>(n);
    found[labels[own.front()]] = {proportion, (proportion - share) / (1 - share)};
  }
  return found;
}

/// Each cluster's excess is standardised among all the cohorts, of which the first is the real one. It is then compared
/// with the greatest in each null cohort, which allows for the number of clusters.
std::vector<double> adjusted_p_values(const std::vector<std::vector<InGroup>>& cohorts) {
  constexpr double kMinDeviation = 0.02;
  const auto count = static_cast<double>(cohorts.size());
  const std::size_t k = cohorts.front().size();
  std::vector<double> greatest(cohorts.size(), -INFINITY);
  std::vector<double> real(k);
  for (std::size_t c = 0; c < k; ++c) {
    // A null cohort in which the cluster is nearly empty says nothing of how well it would hold together.
    std::vector<std::size_t> present;
    for (std::size_t b = 0; b < cohorts.size(); ++b) {
      if (!std::isnan(cohorts[b][c].proportion)) present.push_back(b);
    }
    double mean = 0;
    double variance = 0;
    for (const std::size_t b : present) mean += cohorts[b][c].excess / static_cast<double>(present.size());
    for (const std::size_t b : present)
      variance += std::pow(cohorts[b][c].excess - mean, 2) / static_cast<double>(present.size());
    real[c] = -INFINITY;
    for (const std::size_t b : present) {
      const double score = (cohorts[b][c].excess - mean) / std::max(kMinDeviation, std::sqrt(variance));
      greatest[b] = std::max(greatest[b], score);
      if (b == 0) real[c] = score;
    }
  }
  for (double& score : real)
    score = static_cast<double>(std::ranges::count_if(greatest, [&](double other) { return other >= score; })) / count;
  return real;
}

/// The mean of each cluster's rows; NaN for a cluster without any.
Matrix<double> means_by_cluster(const Matrix<float>& rows, std::span<const Label> labels, int k) {
  const RowGroups groups = groups_by_label(labels);
  const Matrix<double> found = group_moments(rows, groups).means;
  Matrix<double> means(k, rows.columns(), NAN);
  for (Index g = 0; g < found.rows(); ++g) std::ranges::copy(found.row(g), means.row(labels[groups[g][0]]).begin());
  return means;
}

/// Adds the columns of numbers in which each cluster's landmarks lie highest above the other clusters'.
void add_markers(const Model& model, const Matrix<float>& rows, std::span<const Label> labels, Validation& validation) {
  constexpr Index kMaxMarkers = 30;
  const int k = clusters_of(model);
  const Matrix<double> training = means_by_cluster(model.novelty.landmarks, model.novelty.clusters, k);
  const Matrix<double> cohort = means_by_cluster(rows, labels, k);
  const auto standardised = [&](const Matrix<double>& means, Label c, Index j) {
    const Encoding::Variable& variable = model.encoding.variables[j];
    return means(c, variable.first_feature) / (variable.deviation * variable.factor);
  };
  const std::vector<Index> all_rows = iota(rows.rows());
  std::vector<std::vector<std::pair<double, Index>>> candidates(k);
  for (Index j = 0; j < std::ssize(model.columns); ++j) {
    const Index f = model.encoding.variables[j].first_feature;
    const bool is_absent = std::ranges::all_of(all_rows, [&](Index i) { return rows(i, f) == 0; });
    const bool is_number = model.columns[j].type == ColumnType::numeric && !model.columns[j].notation.is_circle;
    if (!is_number || model.encoding.variables[j].deviation == 0 || is_absent) continue;
    Label highest = model.novelty.clusters.front();
    for (Label c = 0; c < k; ++c) highest = training(c, f) > training(highest, f) ? c : highest;
    candidates[highest].emplace_back(-standardised(training, highest, j), j);
  }
  std::vector<Index> markers;
  for (auto& own : candidates) {
    std::ranges::sort(own);
    own.resize(std::min<Index>(std::ssize(own), std::max<Index>(1, kMaxMarkers / k)));
    for (const auto& [height, j] : own) markers.push_back(j);
  }
  validation.training_means = validation.cohort_means = {std::ssize(markers), k};
  for (Index m = 0; m < std::ssize(markers); ++m) {
    validation.markers.push_back(model.columns[markers[m]].name);
    for (Label c = 0; c < k; ++c) {
      validation.training_means(m, c) = standardised(training, c, markers[m]);
      validation.cohort_means(m, c) = standardised(cohort, c, markers[m]);
    }
  }
}

}  // namespace

void CohortSample::offer(Index number, const Tiles& features, Index row, Label label, bool is_novel) {
  constexpr std::size_t kMaxRows = 400;
  const std::uint64_t hash = Random::mix(number + 1);
  if (rows_.size() == kMaxRows && hash > rows_.rbegin()->first) return;
  Row& kept = rows_[hash] = {.label = label, .is_novel = is_novel};
  for (Index f = 0; f < features.features(); ++f)
    kept.features.push_back(std::isnan(features(row, f)) ? 0 : features(row, f));
  if (rows_.size() > kMaxRows) rows_.erase(std::prev(rows_.end()));
}

std::optional<Validation> CohortSample::validate(const Model& model) const {
  constexpr Index kMinRows = 30;
  const int k = clusters_of(model);
  if (std::ssize(rows_) < kMinRows || k < 2 || model.novelty.clusters.empty()) return {};
  Matrix<float> rows(std::ssize(rows_), model.encoding.features());
  std::vector<Label> labels;
  std::vector<Index> familiar(k);
  for (const auto& [hash, row] : rows_) {
    std::ranges::copy(row.features, rows.row(std::ssize(labels)).begin());
    labels.push_back(row.label);
    familiar[row.label] += row.is_novel ? 0 : 1;
  }
  const CohortSpace space(rows, model.novelty.landmarks, std::clamp(k + 1, 5, 10));
  const Random random = Random(model.recipe.seed.value_or(0)).branch("validation");
  std::vector<std::vector<InGroup>> cohorts(kNullCohorts + 1);
  parallel_for(kNullCohorts + 1, [&](Index b) {
    cohorts[b] = in_group_proportions(b == 0 ? space.scores : space.null_cohort(random.branch("null", b)),
                                      space.landmarks, model.novelty.clusters, k);
  });
  Validation validation;
  const std::vector<double> p_values = adjusted_p_values(cohorts);
  for (Label c = 0; c < k; ++c) {
    // The groups of quite another table also hold together, and lie nearest to some cluster.
    validation.clusters.push_back(
        {cohorts[0][c].proportion, p_values[c], p_values[c] <= kValidationLevel && familiar[c] >= kMinGroup});
    validation.reproduced = validation.reproduced || validation.clusters.back().reproduced;
  }
  add_markers(model, rows, labels, validation);
  return validation;
}

}  // namespace coterie
