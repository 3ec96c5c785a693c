#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "coterie/base/index.h"
#include "coterie/base/random.h"

namespace coterie {

/// The maximum-likelihood unimodal distribution for one feature (Grenander 1956, with the mode fitted too). It follows
/// any skew or flatness, and fills the valleys that clusters leave. A value that occurs repeatedly stands for the
/// stretch up to its neighbours, and draws from that stretch take the value: counts stay counts.
class Margin {
 public:
  /// At least one value must not be NaN. O(N log N).
  explicit Margin(std::span<const float> values);

  /// The value clamped to the range of all but the outliers, and then compressed by asinh,
  /// so that a few outliers cannot swamp a sum of squares. NaN stays NaN.
  [[nodiscard]] float winsorised(float value) const;

  /// The winsorised quantile that matches a standard normal score.
  [[nodiscard]] float at_score(float score) const {
    return quantiles_[static_cast<Index>(std::clamp((score + kReach) * (kSteps / (2 * kReach)), 0.0F, kSteps - 1))];
  }

  /// The widest step between repeated values, as a fraction of the winsorised range: 1 for two values, 0 without ties.
  [[nodiscard]] float coarseness() const { return coarseness_; }

 private:
  static constexpr float kSteps = 2048;
  static constexpr float kReach = 3.5;

  double lowest_;
  double highest_;
  double median_;
  double spread_;
  float coarseness_ = 0;
  std::vector<float> quantiles_;
};

/// The likeliest means of exponential spacings that first fall and then rise, which is to say a density that first
/// rises and then falls. They have the same sum as the spacings. O(N).
[[nodiscard]] std::vector<double> unimodal_spacings(std::span<const double> spacings);

/// The order statistics of the likeliest unimodal law for these sorted values, of which there are at least two.
[[nodiscard]] std::vector<double> unimodal_order_statistics(const std::vector<float>& sorted);

/// Fills the span with standard normal numbers from a table of quantiles: coarser than `Random::normal`, and faster.
void draw_normal_scores(std::span<float> values, Random& random);

/// Replaces values by the normal quantiles of their mean ranks, and NaN by 0; then centres them and scales them to
/// unit length, unless all are equal.
void to_normal_scores(std::span<float> values);

}  // namespace coterie
