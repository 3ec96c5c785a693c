#include <algorithm>
#include <cmath>
#include <optional>

#include "coterie/methods/auto/tuning.h"
#include "coterie/numeric/vectors.h"
#include "coterie/simulate/copula.h"
#include "coterie/simulate/sheared_cloud.h"
#include "coterie/structure/clumping.h"
#include "coterie/structure/null_models/null_model.h"

namespace coterie {
namespace {

constexpr double kValleyAllowance = 0.15;
constexpr double kClosenessAllowance = 0.4;
constexpr double kStraightnessAllowance = 0.5;
constexpr double kShapeAllowance = 0.25;
constexpr double kAllowancePerCluster = 0.005;
constexpr double kAllowanceInComponents = 0.012;

/// The features of largest variance in a wide table often lie along one line, which the errors of their margins blur
/// in a reference. That matters once k-means leaves little of the variance, so the allowance on these features grows
/// by (this / the share that is left)².
constexpr double kBlurOfLargeFeatures = 0.05;

/// Many small groups show in the nearest neighbours, at less cost than k-means would have.
constexpr int kMaxMeasuredK = 9;

/// In more dimensions a linear mixture is close to Gaussian, and the copula serves.
constexpr Index kMaxShearedFeatures = 10;

/// Centred features, with these deviations.
Tiles scaled(const Matrix<float>& features, const std::vector<float>& deviations) {
  Tiles data(features.columns(), features.rows());
  for (Index j = 0; j < features.rows(); ++j) {
    const float squares = dot(features.row(j), features.row(j));
    const float factor = squares > 0 ? deviations[j] * std::sqrt(static_cast<float>(data.objects()) / squares) : 0;
    for (Index i = 0; i < data.objects(); ++i) data(i, j) = features(j, i) * factor;
  }
  return data;
}

/// Takes out each object's level, which is its mean or, among components, the first. Scales the rest to a total
/// variance of 1, and returns the share that it had.
double remove_levels(Tiles& data, bool are_components) {
  double left = 1e-30;
  for (Index i = 0; i < data.objects(); ++i) {
    float mean = 0;
    for (Index f = 0; f < data.features() && !are_components; ++f)
      mean += data(i, f) / static_cast<float>(data.features());
    if (are_components) data(i, 0) = 0;
    for (Index f = 0; f < data.features(); ++f)
      left += std::pow(data(i, f) -= mean, 2) / static_cast<double>(data.objects());
  }
  for (float* x = data.tile(0); x != data.tile(data.tiles()); ++x) *x /= static_cast<float>(std::sqrt(left));
  return left;
}

/// The sheared cloud that fits the features, unless a valley in one of its components rules it out.
std::optional<ShearedCloud> plausible_shear(const OrderedFeatures& features) {
  // The histogram of a uniform sample seldom dips this far between two peaks.
  constexpr double kClearValley = 2.4;
  const Index count = features.values.rows();
  if (features.condensed || count < 2 || count > kMaxShearedFeatures) return {};
  ShearedCloud cloud(features.values);
  for (Index c = 0; c < count; ++c) {
    if (valley_depth(cloud.components().row(c)) > kClearValley) return {};
  }
  return cloud;
}

/// A few clusters explain little of the variance in many dimensions, and so does a misfit: the allowance falls with the
/// effective number of dimensions, (sum of the eigenvalues)² / (sum of their squares), once that is above ten.
double allowance_when_alike(const OrderedFeatures& features) {
  constexpr double kFewDimensions = 10;
  if (features.condensed) return kAllowanceInComponents;
  const Matrix<float> scores = normal_scores(features.values);
  const Matrix<float> correlations = row_products(scores, scores);
  const double dimensions = std::pow(scores.rows(), 2) / dot(correlations.values(), correlations.values());
  return kAllowancePerCluster * std::min(1.0, kFewDimensions / dimensions);
}

class OneCloud final : public NullModel {
 public:
  OneCloud(OrderedFeatures features, const Random& random)
      : features_(std::move(features)),
        copula_(features_.values, random),
        alike_allowance_(allowance_when_alike(features_)) {
    normalise(features_.alike);
    normalise(features_.own_units);
    Matrix<float> observed = copula_.observed();
    for (Index j = 0; j < observed.rows(); ++j) centre(observed.row(j));
    Tiles data = scaled(observed, features_.alike);
    hides_shapes_ = data.features() >= kTuning.min_for_angles &&
                    1 - remove_levels(data, features_.condensed) >= kTuning.level_share;
  }

  [[nodiscard]] std::vector<double> observed(Random random) const override {
    std::vector<double> measures = measure(copula_.observed(), random, true);
    const std::optional<ShearedCloud> sheared = plausible_shear(features_);
    if (!sheared) return measures;
    // The table must also beat the references by as much as a sheared cloud does on average.
    constexpr Index kClouds = 8;
    std::vector<double> excess(measures.size());
    for (Index cloud = 0; cloud < kClouds; ++cloud) {
      const Random stream = random.branch("sheared", cloud);
      const std::vector<double> with_edges = measure(copula_.winsorised(sheared->draw(stream)), stream, false);
      const std::vector<double> without = reference(stream);
      for (std::size_t m = 0; m < measures.size(); ++m) excess[m] += (with_edges[m] - without[m]) / kClouds;
    }
    for (std::size_t m = 0; m < measures.size(); ++m) measures[m] -= std::max(0.0, excess[m]);
    return measures;
  }

  [[nodiscard]] std::vector<double> reference(Random random) const override {
    return measure(copula_.draw(random), random, false);
  }

 private:
  [[nodiscard]] std::vector<double> measure(Matrix<float> table, const Random& random, bool less_allowance) const {
    std::vector<double> measures;
    const auto add = [&](double value, double allowance) {
      measures.push_back(less_allowance ? value - allowance : value);
    };
    const auto add_compactness = [&](const Tiles& data, int max_k, double per_cluster, double blur) {
      // 2, 3, 4, 6, 9: neighbouring large k tell much the same.
      for (int k = 2; k <= std::min<Index>(max_k, data.objects() / 4); k += k / 2) {
        const double value = compactness(data, k, random.branch("k", k));
        add(value, (k * per_cluster) + std::pow(blur * std::exp(value), 2));
      }
    };
    double valley = 0;
    for (Index j = 0; j < table.rows(); ++j) {
      // A feature with few distinct values has dips in its histogram even without clusters.
      if (copula_.margin(j).coarseness() * kValleyBins < 2) valley = std::max(valley, valley_depth(table.row(j)));
      centre(table.row(j));
    }
    add(valley, kValleyAllowance);
    const Tiles data = scaled(table, features_.alike);
    add_compactness(data, kMaxMeasuredK, alike_allowance_, 0);
    // Principal components do not preserve nearest neighbours, so only the coarse measures are taken on them.
    if (!features_.condensed) {
      const Neighbourhood near = neighbourhood(data);
      add(near.closeness, kClosenessAllowance);
      if (data.features() > 1) add(near.straightness, kStraightnessAllowance);
    }
    if (hides_shapes_) {
      Tiles shapes = scaled(table, features_.alike);
      remove_levels(shapes, features_.condensed);
      for (int k = 2; k <= std::min<Index>(6, data.objects() / 4); k += k / 2)
        add(compactness(shapes, k, random.branch("shapes", k)), kShapeAllowance);
    }
    if (has_own_units()) {
      add_compactness(scaled(table, features_.own_units), 4,
                      features_.condensed ? kAllowanceInComponents : kAllowancePerCluster,
                      features_.condensed ? kBlurOfLargeFeatures : 0);
    }
    return measures;
  }

  /// Whether the features' own units weight them differently from standardising them.
  [[nodiscard]] bool has_own_units() const {
    constexpr float kSameWeights = 0.995;
    return dot(features_.own_units, features_.own_units) > 0 &&
           dot(features_.own_units, features_.alike) < kSameWeights;
  }

  OrderedFeatures features_;
  Copula copula_;
  double alike_allowance_;
  bool hides_shapes_ = false;  ///< Whether the objects differ mostly in their levels.
};

}  // namespace

std::unique_ptr<const NullModel> one_cloud(const OrderedFeatures& features, const Random& random) {
  if (features.values.empty()) return nullptr;
  return std::make_unique<const OneCloud>(features, random);
}

}  // namespace coterie
