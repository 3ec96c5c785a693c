#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "coterie/ensemble/view.h"
#include "coterie/plan/plan.h"
#include "coterie/validate/neighbour_graph.h"

namespace coterie {

/// How a view weighs the variables.
enum class Scaling : std::uint8_t {
  given,     ///< As the recipe scaled them.
  soft,      ///< In their own units, but none spreads more than twice or less than half as far as the median one.
  range,     ///< To a range of 1.
  standard,  ///< To a variance of 1.
};

/// What the preset `auto` learns of a table before it clusters: a sample of bounded size, the variables worth
/// looking at, and yardsticks on which any partition of the sample can be judged. The objects must outlive it.
class Survey {
 public:
  /// A view has at most so many dimensions.
  static constexpr Index kMostDimensions = 30;

  /// With `sampled` false it covers all the objects, however many.
  Survey(const Plan& plan, const Objects& objects, bool sampled = true);

  [[nodiscard]] const Objects& sample() const { return sample_ ? *sample_ : objects_; }
  [[nodiscard]] bool covers_all() const { return !sample_; }

  /// Those that vary and are not noise; and the noise.
  [[nodiscard]] const std::vector<Index>& variables() const { return variables_; }
  [[nodiscard]] const std::vector<Index>& noise() const { return noise_; }

  /// Every combination of categories is a perfect cluster, with gaps that no measurement can match. So where a table
  /// has enough measures, partitions are judged on those alone, and in views its categories count for half.
  [[nodiscard]] bool has_soft_categories() const { return measures_.size() < variables_.size(); }

  /// The variables, less any soft categories.
  [[nodiscard]] const std::vector<Index>& measures() const { return measures_; }

  /// `wanted`, unless the recipe has fixed the scaling.
  [[nodiscard]] Scaling allowed(Scaling wanted) const { return scaling_is_free_ ? wanted : Scaling::given; }

  /// These variables, and if they make more than `dimensions` features, so many principal components of them.
  [[nodiscard]] View view(std::span<const Index> variables, Scaling scaling, Index dimensions, Random& random) const;

  /// The logarithms of NeighbourGraph's measures of these labels below k, averaged over graphs in two scalings.
  [[nodiscard]] double log_cut(std::span<const Label> labels, int k) const;
  [[nodiscard]] double log_densest_border(std::span<const Label> labels, int k) const;

  /// The share of the sample's variance that remains within the clusters; never quite 0.
  [[nodiscard]] double scatter(std::span<const Label> labels, int k) const;

  /// The most dimensions that a view of all the variables has.
  [[nodiscard]] Index dimensions() const { return points_.columns(); }

 private:
  void choose_variables();
  [[nodiscard]] double factor(Index variable, Scaling scaling) const;

  const Objects& objects_;
  std::optional<Objects> sample_;
  bool scaling_is_free_;
  std::vector<Index> variables_;
  std::vector<Index> measures_;
  std::vector<Index> noise_;
  double median_deviation_ = 1;
  std::vector<NeighbourGraph> graphs_;
  Matrix<float> points_;  ///< The sample in the soft scaling.
  double total_squares_ = 0;
};

/// Gives a view the leading principal components of what it now shows of the objects.
void reduce_dimensions(View& view, const Objects& objects, Index dimensions, Random& random);

}  // namespace coterie
