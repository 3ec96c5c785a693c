#include "coterie/kernels/gaussians.h"

#include <limits>

#include "coterie/kernels/loops/functions.h"

namespace coterie::kernels::COTERIE_INSTRUCTIONS {
namespace {

constexpr Index kWidth = Tiles::kWidth;
constexpr int kFloats = kLanes<float>;
constexpr int kStrip = 4;
constexpr Index kStripWidth = kStrip * kFloats;
constexpr float kLowest = -std::numeric_limits<float>::infinity();

struct Strip {
  Floats of[kStrip];
};

/// Subtracts from `scores` the half squares of `Rows` entries of W x + b, from entry `first` on. Taking rows
/// together lets them share the loads of x. Returns the row after them.
template <int Rows>
const float* subtract_squares(const float* strip, const float* row, Index first, Strip& scores) {
  const float* rows[Rows];
  Strip sums[Rows];
  for (int r = 0; r < Rows; ++r) {
    for (Floats& sum : sums[r].of) sum = broadcast(*row);
    rows[r] = row + 1;
    row += first + r + 2;
  }
  const auto add = [&](Index f, int from) {
    for (int v = 0; v < kStrip; ++v) {
      const Floats x = load(strip + (f * kWidth) + (v * kFloats));
      for (int r = from; r < Rows; ++r) sums[r].of[v] += x * rows[r][f];
    }
  };
  for (Index f = 0; f <= first; ++f) add(f, 0);
  if constexpr (Rows == 2) add(first + 1, 1);
  for (const Strip& sum : sums) {
    for (int v = 0; v < kStrip; ++v) scores.of[v] -= 0.5F * sum.of[v] * sum.of[v];
  }
  return row;
}

Strip scores_of(const float* strip, Index features, const float* component) {
  Strip scores;
  for (Floats& score : scores.of) score = broadcast(*component);
  const float* row = component + 1;
  Index i = 0;
  for (; i + 2 <= features; i += 2) row = subtract_squares<2>(strip, row, i, scores);
  if (i < features) subtract_squares<1>(strip, row, i, scores);
  return scores;
}

}  // namespace

void likeliest_components(const Tiles& data, const Matrix<float>& components, Label* labels) {
  for (Index lane = 0; lane < data.lanes(); lane += kStripWidth) {
    Strip best;
    Ints winners[kStrip] = {};
    for (Floats& score : best.of) score = broadcast(kLowest);
    for (Label c = 0; c < components.rows(); ++c) {
      const Strip scores = scores_of(data.tile(lane / kWidth) + (lane % kWidth), data.features(), &components(c, 0));
      for (int v = 0; v < kStrip; ++v) {
        winners[v] = scores.of[v] > best.of[v] ? broadcast(c) : winners[v];
        best.of[v] = scores.of[v] > best.of[v] ? scores.of[v] : best.of[v];
      }
    }
    for (int v = 0; v < kStrip; ++v) store(labels + lane + (v * kFloats), winners[v]);
  }
}

double share_out(const Tiles& data, const Matrix<float>& components, Tiles& shares) {
  const Ints positions = lane_numbers();
  double likelihood = 0;
  for (Index lane = 0; lane < data.lanes(); lane += kStripWidth) {
    float* out = shares.tile(lane / kWidth) + (lane % kWidth);
    Strip best;
    for (Floats& score : best.of) score = broadcast(kLowest);
    for (Index c = 0; c < components.rows(); ++c) {
      const Strip scores = scores_of(data.tile(lane / kWidth) + (lane % kWidth), data.features(), &components(c, 0));
      for (int v = 0; v < kStrip; ++v) {
        store(out + (c * kWidth) + (v * kFloats), scores.of[v]);
        best.of[v] = scores.of[v] > best.of[v] ? scores.of[v] : best.of[v];
      }
    }
    // Each total lies between 1 and k, so a strip's product of them needs only one logarithm a lane.
    Floats product = broadcast(1.0F);
    Floats highest{};
    for (int v = 0; v < kStrip; ++v, out += kFloats) {
      Floats total{};
      for (Index c = 0; c < components.rows(); ++c) {
        const Floats share = exponential(load(out + (c * kWidth)) - best.of[v]);
        store(out + (c * kWidth), share);
        total += share;
      }
      const Ints real = (positions < static_cast<int>(data.objects() - lane - (v * kFloats))) & (total > 0.0F);
      const Floats factor = real ? 1.0F / total : Floats{};
      for (Index c = 0; c < components.rows(); ++c) store(out + (c * kWidth), load(out + (c * kWidth)) * factor);
      product *= real ? total : broadcast(1.0F);
      highest += real ? best.of[v] : Floats{};
    }
    double whole = 1;
    for (int at = 0; at < kFloats; ++at) whole *= product[at];
    likelihood += lane_sum(highest) + __builtin_log(whole);
  }
  return likelihood;
}

void weighted_moments(const Tiles& data, const Tiles& shares, Index component, const float* centre, Tiles& scratch,
                      double* moments) {
  constexpr float kNegligible = 1e-4F;
  const Index features = data.features();
  const Index size = component_size(features);
  float* const z = scratch.tile(0);
  float* const sums = z + ((features + 1) * kWidth);
  for (Index at = 0; at < size; ++at) store(sums + (at * kFloats), Floats{});
  for (Index lane = 0; lane < kWidth; ++lane) z[lane] = 1;
  for (Index lane = 0; lane < data.lanes(); lane += kStripWidth) {
    const float* strip = data.tile(lane / kWidth) + (lane % kWidth);
    Strip weights;
    Ints matters{};
    for (int v = 0; v < kStrip; ++v) {
      weights.of[v] = load(shares.tile(lane / kWidth) + (component * kWidth) + (lane % kWidth) + (v * kFloats));
      matters |= weights.of[v] > kNegligible;
    }
    if (differing_lanes(matters, Ints{}) == 0) continue;
    for (Index f = 0; f < features; ++f) {
      for (Index at = f * kWidth; at < (f * kWidth) + kStripWidth; at += kFloats) {
        store(z + kWidth + at, load(strip + at) - centre[f]);
      }
    }
    float* sum = sums;
    for (Index i = 0; i <= features; ++i) {
      Strip weighted;
      for (int v = 0; v < kStrip; ++v) weighted.of[v] = weights.of[v] * load(z + (i * kWidth) + (v * kFloats));
      for (Index j = 0; j <= i; ++j, sum += kFloats) {
        Floats total = load(sum);
        for (int v = 0; v < kStrip; ++v) total += weighted.of[v] * load(z + (j * kWidth) + (v * kFloats));
        store(sum, total);
      }
    }
  }
  for (Index at = 0; at < size; ++at) moments[at] = lane_sum(load(sums + (at * kFloats)));
}

}  // namespace coterie::kernels::COTERIE_INSTRUCTIONS
