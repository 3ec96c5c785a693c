#include "coterie/simulate/margin.h"

#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "coterie/numeric/vectors.h"

namespace coterie {
namespace {

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

/// From a table, to within 1 / 16384 in the share, which is in [0, 1).
float normal_quantile(double share) {
  constexpr Index kSize = 8192;
  static const std::vector<float> table = [] {
    std::vector<float> quantiles(kSize);
    double z = 0;
    for (Index i = kSize / 2; i < kSize; ++i) {
      // Newton's method, from the quantile before.
      for (int step = 0; step < 3; ++step) {
        z -= (normal_cdf(z) - ((static_cast<double>(i) + 0.5) / kSize)) * std::sqrt(2 * std::numbers::pi) *
             std::exp(z * z / 2);
      }
      quantiles[i] = static_cast<float>(z);
      quantiles[kSize - 1 - i] = -quantiles[i];
    }
    return quantiles;
  }();
  return table[static_cast<Index>(share * kSize)];
}

/// Pools adjacent violators, so that the means of the blocks never rise.
class FallingFit {
 public:
  /// Returns minus the log-likelihood of the spacings so far, up to a constant.
  double add(double spacing) {
    Block block{spacing, 1, 0};
    for (; !blocks_.empty() && blocks_.back().mean() < block.mean(); blocks_.pop_back()) {
      block.sum += blocks_.back().sum;
      block.count += blocks_.back().count;
    }
    block.loss =
        (blocks_.empty() ? 0 : blocks_.back().loss) + (static_cast<double>(block.count) * std::log(block.mean()));
    return blocks_.emplace_back(block).loss;
  }

  template <class Out>
  void write_means(Out out) const {
    for (const Block& block : blocks_) out = std::fill_n(out, block.count, block.mean());
  }

 private:
  struct Block {
    double sum;
    Index count;
    double loss;  ///< Of this block and those before it.

    [[nodiscard]] double mean() const { return sum / static_cast<double>(count); }
  };

  std::vector<Block> blocks_;
};

/// A distinct value, and the stretch that it stands for.
struct Cell {
  double value;
  Index count;
  double from;
  double to;
};

std::vector<Cell> cells_of(const std::vector<float>& sorted) {
  std::vector<Cell> cells;
  for (const float value : sorted) {
    if (cells.empty() || cells.back().value != value) cells.push_back({value, 0, value, value});
    ++cells.back().count;
  }
  const Index last = std::ssize(cells) - 1;
  const auto spacing = [&](Index i) {
    return i < 0 || i >= last ? std::numeric_limits<double>::infinity() : cells[i + 1].value - cells[i].value;
  };
  // A spacing much wider than those beside it is a hole, not a step. The steps of log(1 + count) shrink by 1.71 at
  // most.
  const auto step = [&](Index i) { return std::min(spacing(i), 1.8 * std::min(spacing(i - 1), spacing(i + 1))); };
  for (Index i = 0; i <= last && last > 0; ++i) {
    if (cells[i].count == 1) continue;
    cells[i].from -= step(std::max<Index>(i - 1, 0)) / 2;
    cells[i].to += step(std::min(i, last - 1)) / 2;
  }
  return cells;
}

/// The order statistics of the unimodal law, with each cell's values spread evenly over it.
std::vector<double> fitted_order(const std::vector<Cell>& cells) {
  std::vector<double> order;
  for (const Cell& cell : cells) {
    const double step = (cell.to - cell.from) / static_cast<double>(cell.count);
    for (Index i = 0; i < cell.count; ++i) order.push_back(cell.from + (step * (static_cast<double>(i) + 0.5)));
  }
  std::adjacent_difference(order.begin(), order.end(), order.begin());
  const std::vector<double> spacings = unimodal_spacings(std::span(order).subspan(1));
  std::copy(spacings.begin(), spacings.end(), order.begin() + 1);
  std::partial_sum(order.begin(), order.end(), order.begin());
  return order;
}

}  // namespace

std::vector<double> unimodal_spacings(std::span<const double> spacings) {
  const Index n = std::ssize(spacings);
  std::vector<double> losses(n + 1);
  FallingFit from_left;
  FallingFit from_right;
  for (Index i = 0; i < n; ++i) {
    losses[i + 1] += from_left.add(spacings[i]);
    losses[n - 1 - i] += from_right.add(spacings[n - 1 - i]);
  }
  const Index mode = std::min_element(losses.begin(), losses.end()) - losses.begin();
  from_left = from_right = {};
  for (Index i = 0; i < mode; ++i) from_left.add(spacings[i]);
  for (Index i = n - 1; i >= mode; --i) from_right.add(spacings[i]);
  std::vector<double> means(n);
  from_left.write_means(means.begin());
  from_right.write_means(means.rbegin());
  return means;
}

std::vector<double> unimodal_order_statistics(const std::vector<float>& sorted) {
  return fitted_order(cells_of(sorted));
}

Margin::Margin(std::span<const float> values) : quantiles_(static_cast<Index>(kSteps)) {
  std::vector<float> sorted;
  std::copy_if(values.begin(), values.end(), std::back_inserter(sorted), [](float x) { return !std::isnan(x); });
  std::sort(sorted.begin(), sorted.end());
  const Index n = std::ssize(sorted);
  const Index outliers = std::min(n / 25, 2 + (n / 250));
  lowest_ = sorted[outliers];
  highest_ = sorted[n - 1 - outliers];
  median_ = sorted[n / 2];
  spread_ = sorted[n - 1 - (n / 10)] - sorted[n / 10];
  if (spread_ == 0) spread_ = highest_ - lowest_;
  if (spread_ == 0) return;

  const std::vector<Cell> cells = cells_of(sorted);
  const std::vector<double> order = fitted_order(cells);
  const float range = winsorised(sorted.back()) - winsorised(sorted.front());
  auto cell = cells.begin();
  for (Index i = 0; i < std::ssize(quantiles_); ++i) {
    const double share = normal_cdf(((static_cast<double>(i) + 0.5) * 2 * kReach / kSteps) - kReach);
    const double rank = std::clamp((share * static_cast<double>(n)) - 0.5, 0.0, static_cast<double>(n - 1));
    const Index below = std::min(static_cast<Index>(rank), n - 2);
    const double value = std::lerp(order[below], order[below + 1], rank - static_cast<double>(below));
    while (cell + 1 != cells.end() && cell->to < value) ++cell;
    const bool repeated = value >= cell->from && cell->count > 1;
    quantiles_[i] = winsorised(static_cast<float>(repeated ? cell->value : value));
    if (repeated && i > 0) coarseness_ = std::max(coarseness_, (quantiles_[i] - quantiles_[i - 1]) / range);
  }
}

float Margin::winsorised(float value) const {
  if (spread_ == 0) return value * 0;
  return static_cast<float>(std::asinh((std::clamp<double>(value, lowest_, highest_) - median_) / spread_));
}

void draw_normal_scores(std::span<float> values, Random& random) {
  for (float& x : values) x = normal_quantile(random.uniform());
}

void to_normal_scores(std::span<float> values) {
  const auto count = static_cast<double>(to_ranks(values));
  for (float& x : values) x = std::isnan(x) ? x : normal_quantile((x + 0.5) / count);
  centre(values);
  normalise(values);
}

}  // namespace coterie
