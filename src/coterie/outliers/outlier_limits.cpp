#include "coterie/outliers/outlier_limits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

namespace coterie {
namespace {

/// A small table has fewer neighbours, one for so many objects, so that its small clusters are not taken for outliers.
constexpr Index kObjectsPerNeighbour = 15;
constexpr Index kMinNeighbours = 3;

/// The limit on the local outlier factor is a fence this many interquartile ranges above the upper quartile of the
/// references' logarithmic factors, so it narrows as distances concentrate in many dimensions. It is kept within
/// bounds, of which the upper is wider on a line, where distances vary most.
constexpr double kFence = 8;
constexpr double kMinFactorLimit = 1.4;
constexpr double kMaxFactorLimit = 3;
constexpr double kMaxFactorLimitOnALine = 6;

/// The background is counted in this share of the bounding box, the emptiest, where no cluster should reach.
constexpr double kEmptiestShare = 0.3;

/// The tails of a Gaussian put a few objects there too. So few prove a background only if the clusters leave most of
/// the box to it, and its typical object is several times more isolated than theirs.
constexpr double kFewObjects = 5;
constexpr double kManyObjects = 30;
constexpr double kMinShareOfBox = 0.7;
constexpr double kClearContrast = 4;

/// In a smaller sample, a background cannot be told from one wide cluster.
constexpr std::size_t kMinObjectsForBackground = 100;

/// Beyond this share, the "background" is rather one even cloud.
constexpr double kMaxBackgroundShare = 0.6;

/// On a line any wide cluster may look even, so a background is believed only if it holds so few of the objects.
constexpr double kMaxSetAsideOnALine = 0.1;

/// Objects are set aside down to the density at which one in so many is background.
constexpr double kBackgroundWeight = 2.5;

/// A background is at least this many times sparser than the typical clustered object's surroundings.
constexpr double kMinDensityRatio = 3;

template <class Values>
double order_statistic(Values values, double share) {
  const auto at = values.begin() + static_cast<Index>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

/// A reference at distance 0 is taken for the object itself, and counts once less. So a training object gets the same
/// score whenever it is measured.
double isolation(const OutlierLimits& limits, const Neighbours& nearest, Index i) {
  double sum = 0;
  Index left = limits.neighbours;
  for (Index r = 0; r < nearest.points.columns() && left > 0; ++r) {
    const double distance = std::sqrt(nearest.squared_distances(i, r));
    const Index count = std::min(left, limits.copies[nearest.points(i, r)] - (r == 0 && distance == 0 ? 1 : 0));
    sum += distance * static_cast<double>(count);
    left -= count;
  }
  return sum / static_cast<double>(limits.neighbours);
}

/// The median over an object's neighbours, without the object itself.
double spacing_around(const OutlierLimits& limits, const Neighbours& nearest, Index i) {
  const Index first = nearest.squared_distances(i, 0) == 0 ? 1 : 0;
  std::array<float, OutlierLimits::kListed> spacings{};
  const Index count = limits.neighbours;
  for (Index r = 0; r < count; ++r) spacings.at(r) = limits.spacings[nearest.points(i, first + r)];
  std::sort(spacings.begin(), spacings.begin() + count);
  return std::midpoint(spacings.at((count - 1) / 2), spacings.at(count / 2));
}

/// The references that lie in the emptiest part of the box, if that is judged by the one nearest neighbour alone.
double count_lone_references(const Neighbours& nearest, const Neighbours& probes) {
  std::vector<float> of_probes(probes.points.rows());
  for (Index i = 0; i < std::ssize(of_probes); ++i) of_probes[i] = probes.squared_distances(i, 0);
  const double limit = order_statistic(of_probes, 1 - kEmptiestShare);
  double count = 0;
  for (Index i = 0; i < nearest.points.rows(); ++i) count += nearest.squared_distances(i, 1) > limit ? 1 : 0;
  return count;
}

}  // namespace

OutlierLimits OutlierLimits::fit(const Neighbours& nearest, std::vector<Index> copies, Index dimensions) {
  const Index references = std::ssize(copies);
  const Index objects = std::reduce(copies.begin(), copies.end());
  OutlierLimits limits{
      .copies = std::move(copies),
      .spacings = std::vector<float>(references, std::numeric_limits<float>::min()),
      .neighbours = std::min(references - 1, std::clamp(objects / kObjectsPerNeighbour, kMinNeighbours, kListed - 1))};
  if (limits.neighbours == 0) return limits;
  for (Index i = 0; i < references; ++i) {
    for (const float square : nearest.squared_distances.row(i).subspan(1, limits.neighbours)) {
      limits.spacings[i] += std::sqrt(square) / static_cast<float>(limits.neighbours);
    }
  }
  std::vector<double> factors(references);
  for (Index i = 0; i < references; ++i) factors[i] = limits.spacings[i] / spacing_around(limits, nearest, i);
  const double upper = order_statistic(factors, 0.75);
  limits.max_factor = std::clamp(upper * std::pow(upper / order_statistic(factors, 0.25), kFence), kMinFactorLimit,
                                 dimensions == 1 ? kMaxFactorLimitOnALine : kMaxFactorLimit);
  const auto median = static_cast<float>(order_statistic(limits.spacings, 0.5));
  for (float& spacing : limits.spacings) spacing = std::max(spacing, median);
  return limits;
}

// An object of a uniform background is as isolated as a probe is, which is the idea of Hopkins' statistic. So if the
// background has B objects and a share G(t) of the probes is more isolated than t, then B G(t) of the N(t) objects that
// are more isolated than t are background. B is estimated far out, where they all are. The limit is the t of largest
// kBackgroundWeight B G(t) - N(t).
void OutlierLimits::fit_background(const Neighbours& nearest, const Neighbours& probes, Index dimensions) {
  if (neighbours == 0) return;
  std::vector<double> of_objects;
  for (Index i = 0; i < std::ssize(copies); ++i) {
    of_objects.insert(of_objects.end(), copies[i], isolation(*this, nearest, i));
  }
  std::vector<double> of_probes(probes.points.rows());
  for (Index i = 0; i < std::ssize(of_probes); ++i) of_probes[i] = isolation(*this, probes, i);
  std::ranges::sort(of_objects, std::greater());
  std::ranges::sort(of_probes, std::greater());
  const auto count_above = [](const std::vector<double>& falling, double t) {
    return static_cast<double>(std::ranges::lower_bound(falling, t, std::greater()) - falling.begin());
  };
  const auto share_of_box = [&](double t) { return count_above(of_probes, t) / static_cast<double>(of_probes.size()); };

  const double far_out = count_above(of_objects, order_statistic(of_probes, 1 - kEmptiestShare));
  const double background = far_out / kEmptiestShare;
  const double share = background / static_cast<double>(of_objects.size());
  if (of_objects.size() < kMinObjectsForBackground || far_out < kFewObjects || share > kMaxBackgroundShare) return;
  // A thin, sparse cluster may be as isolated as a background, but each of its objects has one close neighbour.
  if (2 * count_lone_references(nearest, probes) < far_out) return;
  const double typical = order_statistic(of_objects, (1 - share) / 2);
  const double min_limit =
      typical * std::max(kMinFactorLimit, std::pow(kMinDensityRatio, 1 / static_cast<double>(dimensions)));
  double best_gain = 0;
  double best = 0;
  for (std::size_t count = 1; count < of_objects.size() && of_objects[count - 1] > min_limit; ++count) {
    const double gain =
        (kBackgroundWeight * background * share_of_box(of_objects[count - 1])) - static_cast<double>(count);
    if (gain <= best_gain) continue;
    best_gain = gain;
    best = std::max(min_limit, std::midpoint(of_objects[count - 1], of_objects[count]));
  }
  const double set_aside = count_above(of_objects, best);
  if (dimensions == 1 && set_aside > kMaxSetAsideOnALine * static_cast<double>(of_objects.size())) return;
  const double typical_outlier = of_objects[static_cast<Index>(set_aside) / 2];
  const bool is_clear = share_of_box(best) >= kMinShareOfBox && typical_outlier >= kClearContrast * typical;
  if (is_clear || (far_out >= kManyObjects && dimensions > 1)) max_isolation = best;
}

double OutlierLimits::limit_at(const Neighbours& nearest, Index i) const {
  const double local_limit = max_factor * spacing_around(*this, nearest, i);
  return max_isolation > 0 ? std::min(local_limit, max_isolation) : local_limit;
}

std::vector<double> OutlierLimits::scores(const Neighbours& nearest) const {
  std::vector<double> found(nearest.points.rows());
  for (Index i = 0; i < std::ssize(found) && neighbours > 0; ++i)
    found[i] = isolation(*this, nearest, i) / limit_at(nearest, i);
  return found;
}

}  // namespace coterie
