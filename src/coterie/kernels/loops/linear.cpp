#include "coterie/kernels/linear.h"

#include <limits>

#include "coterie/kernels/loops/functions.h"

namespace coterie::kernels::COTERIE_INSTRUCTIONS {
namespace {

constexpr Index kWidth = Tiles::kWidth;
constexpr int kFloats = kLanes<float>;
constexpr int kStrip = 4;
constexpr Index kStripWidth = kStrip * kFloats;
constexpr float kLowest = -std::numeric_limits<float>::infinity();

Ints lanes_with_objects(const Tiles& data, Index first) {
  return lane_numbers() < static_cast<int>(data.objects() - first);
}

/// Directions that are taken together share the loads of x.
template <int Rows, int Vectors>
void project_patch(const float* strip, Index features, const float* directions, float* out) {
  Floats sums[Rows][Vectors] = {};
  for (Index f = 0; f < features; ++f) {
#pragma GCC unroll 6
    for (int r = 0; r < Rows; ++r) {
      for (int v = 0; v < Vectors; ++v)
        sums[r][v] += load(strip + (f * kWidth) + (v * kFloats)) * directions[(r * features) + f];
    }
  }
#pragma GCC unroll 6
  for (int r = 0; r < Rows; ++r) {
    for (int v = 0; v < Vectors; ++v) store(out + (r * kWidth) + (v * kFloats), sums[r][v]);
  }
}

void project_strip(const float* strip, const Matrix<float>& directions, float* out) {
  const Index features = directions.columns();
  Index d = 0;
  for (; d + 6 <= directions.rows(); d += 6) {
    for (Index lane = 0; lane < kStripWidth; lane += 2 * kFloats) {
      project_patch<6, 2>(strip + lane, features, &directions(d, 0), out + (d * kWidth) + lane);
    }
  }
  for (; d + 2 <= directions.rows(); d += 2)
    project_patch<2, kStrip>(strip, features, &directions(d, 0), out + (d * kWidth));
  if (d < directions.rows()) project_patch<1, kStrip>(strip, features, &directions(d, 0), out + (d * kWidth));
}

}  // namespace

void project(const Tiles& data, const Matrix<float>& directions, Tiles& projected) {
  for (Index lane = 0; lane < data.lanes(); lane += kStripWidth) {
    project_strip(data.tile(lane / kWidth) + (lane % kWidth), directions,
                  projected.tile(lane / kWidth) + (lane % kWidth));
  }
}

double linear_responsibilities(const Tiles& data, const Matrix<float>& weights, const float* intercepts,
                               Tiles& responsibilities) {
  double likelihood = 0;
  for (Index lane = 0; lane < data.lanes(); lane += kStripWidth) {
    float* out = responsibilities.tile(lane / kWidth) + (lane % kWidth);
    project_strip(data.tile(lane / kWidth) + (lane % kWidth), weights, out);
    for (int v = 0; v < kStrip; ++v, out += kFloats) {
      Floats best = broadcast(kLowest);
      for (Index c = 0; c < weights.rows(); ++c) {
        const Floats score = load(out + (c * kWidth)) + intercepts[c];
        store(out + (c * kWidth), score);
        best = score > best ? score : best;
      }
      Floats total{};
      for (Index c = 0; c < weights.rows(); ++c) {
        const Floats share = exponential(load(out + (c * kWidth)) - best);
        store(out + (c * kWidth), share);
        total += share;
      }
      const Ints real = lanes_with_objects(data, lane + (v * kFloats)) & (total > 0.0F);
      const Floats factor = real ? 1.0F / total : Floats{};
      for (Index c = 0; c < weights.rows(); ++c) store(out + (c * kWidth), load(out + (c * kWidth)) * factor);
      likelihood += lane_sum(real ? best + logarithm(total) : Floats{});
    }
  }
  return likelihood;
}

void weighted_sums(const Tiles& data, const Tiles& responsibilities, Index component, Tiles& scratch, double* sums) {
  constexpr float kNegligible = 1e-4F;
  const Index features = data.features();
  float* const totals = scratch.tile(0);
  for (Index f = 0; f <= features; ++f) store(totals + (f * kFloats), Floats{});
  for (Index lane = 0; lane < data.lanes(); lane += kStripWidth) {
    const float* strip = data.tile(lane / kWidth) + (lane % kWidth);
    Floats weights[kStrip];
    Ints matters{};
    for (int v = 0; v < kStrip; ++v) {
      weights[v] = load(responsibilities.tile(lane / kWidth) + (component * kWidth) + (lane % kWidth) + (v * kFloats));
      matters |= weights[v] > kNegligible;
    }
    if (differing_lanes(matters, Ints{}) == 0) continue;
    store(totals, load(totals) + weights[0] + weights[1] + weights[2] + weights[3]);
    for (Index f = 0; f < features; ++f) {
      Floats total = load(totals + ((f + 1) * kFloats));
      for (int v = 0; v < kStrip; ++v) total += weights[v] * load(strip + (f * kWidth) + (v * kFloats));
      store(totals + ((f + 1) * kFloats), total);
    }
  }
  for (Index f = 0; f <= features; ++f) sums[f] = lane_sum(load(totals + (f * kFloats)));
}

void rescale(Tiles& data, const float* scales, const float* offsets) {
  for (Index lane = 0; lane < data.lanes(); lane += kFloats) {
    float* values = data.tile(lane / kWidth) + (lane % kWidth);
    const Ints real = lanes_with_objects(data, lane);
    for (Index f = 0; f < data.features(); ++f, values += kWidth) {
      const Floats scaled =
          (load(values) * (scales != nullptr ? scales[f] : 1)) + (offsets != nullptr ? offsets[f] : 0);
      store(values, real ? scaled : Floats{});
    }
  }
}

void to_unit_length(Tiles& data) {
  for (Index t = 0; t < data.tiles(); ++t) {
    float factors[kWidth] = {};
    for (const float* lanes = data.tile(t); lanes != data.tile(t + 1); lanes += kWidth) {
      for (Index lane = 0; lane < kWidth; lane += kFloats)
        store(factors + lane, load(factors + lane) + (load(lanes + lane) * load(lanes + lane)));
    }
    for (float& factor : factors) factor = 1 / __builtin_sqrtf(factor + 1e-30F);
    for (float* lanes = data.tile(t); lanes != data.tile(t + 1); lanes += kWidth) {
      for (Index lane = 0; lane < kWidth; lane += kFloats)
        store(lanes + lane, load(lanes + lane) * load(factors + lane));
    }
  }
}

Index count_above(const Tiles& data, Index feature, float cut) {
  Ints counts{};
  for (Index lane = 0; lane < data.lanes(); lane += kFloats) {
    counts -=
        lanes_with_objects(data, lane) & (load(data.tile(lane / kWidth) + (feature * kWidth) + (lane % kWidth)) > cut);
  }
  return lane_sum(counts);
}

void signed_log(float* lanes, float origin, float rate) {
  for (Index lane = 0; lane < kWidth; lane += kFloats) {
    const Floats u = (load(lanes + lane) - origin) * rate;
    const Floats size = logarithm(1.0F + (u < 0.0F ? -u : u));
    store(lanes + lane, u < 0.0F ? -size : size);
  }
}

}  // namespace coterie::kernels::COTERIE_INSTRUCTIONS
