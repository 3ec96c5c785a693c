#include "coterie/structure/clumping.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "coterie/cluster/kmeans.h"
#include "coterie/kernels/centres.h"
#include "coterie/kernels/nearest.h"

namespace coterie {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();

/// Squared distances are raised to at least this, so that equal rows and rounded values have a logarithm.
constexpr double kResolution = 1e-4;

double deepest_dip(const std::vector<double>& heights) {
  std::vector<double> peak_after(heights.size());
  std::partial_sum(heights.rbegin(), heights.rend(), peak_after.rbegin(),
                   [](double a, double b) { return std::max(a, b); });
  double peak_before = 0;
  double deepest = 0;
  for (std::size_t i = 0; i < heights.size(); ++i) {
    peak_before = std::max(peak_before, heights[i]);
    deepest = std::max(deepest, std::min(peak_before, peak_after[i]) - heights[i]);
  }
  return deepest;
}

}  // namespace

double compactness(const Tiles& data, int k, const Random& random) {
  // With few centres, a single badly placed one changes the result much.
  const KmeansResult fit = kmeans(data, k, random, {.starts = k <= 4 ? 2 : 1, .max_rounds = 6});
  return -std::log(kResolution + (inertia(data, fit) / static_cast<double>(data.objects())));
}

Neighbourhood neighbourhood(const Tiles& data) {
  const Index count = std::min<Index>(data.objects(), data.features() <= 16 ? 200 : 64);
  std::vector<float> distances(data.lanes());
  Neighbourhood means;
  for (Index probe = 0; probe < count; ++probe) {
    const Index object = probe * data.objects() / count;
    kernels::squared_distances(data, data.rows({&object, 1}).values().data(), distances.data());
    distances[object] = kInfinity;
    std::fill(distances.begin() + data.objects(), distances.end(), kInfinity);
    std::array<float, 2> least{};
    std::array<Label, 2> nearest{};
    kernels::least_values(distances, least, nearest.data());
    const auto [first, second] = nearest;
    double product = 0;
    for (Index f = 0; f < data.features(); ++f) {
      product += (data(first, f) - data(object, f)) * (data(second, f) - data(object, f));
    }
    const double lengths = std::sqrt((kResolution + least[0]) * (kResolution + least[1]));
    means.closeness -= std::log(kResolution + least[1]) / static_cast<double>(count);
    means.straightness -= product / lengths / static_cast<double>(count);
  }
  return means;
}

double split_in_two(std::span<const float> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  const Index n = std::ssize(sorted);
  const Index min_size = std::max<Index>(3, n / 6);
  const double mean = std::accumulate(sorted.begin(), sorted.end(), 0.0) / static_cast<double>(n);
  double total = 0;
  double sum_below = 0;
  double between = 0;
  for (Index below = 1; below <= n; ++below) {
    const double x = sorted[below - 1] - mean;
    total += x * x;
    sum_below += x;
    if (below < min_size || n - below < min_size) continue;
    between =
        std::max(between, sum_below * sum_below * static_cast<double>(n) / static_cast<double>(below * (n - below)));
  }
  return total > 0 ? -std::log(kResolution + 1 - (between / total)) : 0;
}

double valley_depth(std::span<const float> values) {
  float minimum = kInfinity;
  float maximum = -kInfinity;
  for (const float x : values) {
    minimum = std::min(minimum, x);
    maximum = std::max(maximum, x);
  }
  if (!(minimum < maximum)) return 0;
  std::vector<double> below(kValleyBins + 1);
  for (const float x : values) {
    if (!std::isnan(x)) {
      ++below[std::min(kValleyBins, 1 + static_cast<int>((x - minimum) / (maximum - minimum) * kValleyBins))];
    }
  }
  std::partial_sum(below.begin(), below.end(), below.begin());
  double deepest = 0;
  for (const int width : {3, 6, 12}) {
    // The windows run past both ends, where a peak may stand.
    std::vector<double> heights;
    for (int end = 1; end < kValleyBins + width; ++end) {
      heights.push_back(std::sqrt(0.375 + below[std::min(end, kValleyBins)] - below[std::max(end - width, 0)]));
    }
    deepest = std::max(deepest, deepest_dip(heights));
  }
  return deepest;
}

}  // namespace coterie
