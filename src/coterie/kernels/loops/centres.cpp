#include "coterie/kernels/centres.h"

#include <bit>
#include <limits>

#include "coterie/kernels/loops/vectors.h"

namespace coterie::kernels::COTERIE_INSTRUCTIONS {
namespace {

constexpr Index kWidth = Tiles::kWidth;
constexpr int kFloats = kLanes<float>;

// A strip of objects meets a block of centres in registers: kStrip x kBlock running sums.
constexpr int kStrip = kRegisters == 32 ? 4 : 2;
constexpr int kBlock = 4;
constexpr Index kStripWidth = kStrip * kFloats;

struct Nearest {
  Floats score[kStrip];
  Ints centre[kStrip];
};

/// Lets `Block` centres, from number `first` on, compete for a strip of objects.
template <int Block>
void compete(const float* strip, Index features, const float* centres, const float* half_norms, Label first,
             Nearest& nearest) {
  Floats scores[Block][kStrip];
#pragma GCC unroll 8
  for (int c = 0; c < Block; ++c) {
    for (int v = 0; v < kStrip; ++v) scores[c][v] = broadcast(half_norms[first + c]);
  }
  centres += first * features;
  for (Index f = 0; f < features; ++f) {
    Floats x[kStrip];
    // The first block of centres fetches the next tile.
    for (int v = 0; v < kStrip && first == 0; ++v) {
      __builtin_prefetch(strip + ((features + f) * kWidth) + (v * kFloats));
    }
    for (int v = 0; v < kStrip; ++v) x[v] = load(strip + (f * kWidth) + (v * kFloats));
#pragma GCC unroll 8
    for (int c = 0; c < Block; ++c) {
      for (int v = 0; v < kStrip; ++v) scores[c][v] -= x[v] * centres[(c * features) + f];
    }
  }
#pragma GCC unroll 8
  for (int c = 0; c < Block; ++c) {
    for (int v = 0; v < kStrip; ++v) {
      nearest.centre[v] = scores[c][v] < nearest.score[v] ? broadcast(first + c) : nearest.centre[v];
      nearest.score[v] = nearest.score[v] > scores[c][v] ? scores[c][v] : nearest.score[v];
    }
  }
}

Nearest nearest_in_strip(const float* strip, const Matrix<float>& centres, const float* half_norms) {
  Nearest nearest{};
  for (Floats& score : nearest.score) score = broadcast(std::numeric_limits<float>::infinity());
  const auto k = static_cast<Label>(centres.rows());
  const Index features = centres.columns();
  const float* values = centres.values().data();
  Label first = 0;
  for (; first + kBlock <= k; first += kBlock) compete<kBlock>(strip, features, values, half_norms, first, nearest);
  if (k - first == 3) compete<3>(strip, features, values, half_norms, first, nearest);
  if (k - first == 2) compete<2>(strip, features, values, half_norms, first, nearest);
  if (k - first == 1) compete<1>(strip, features, values, half_norms, first, nearest);
  return nearest;
}

/// Relabels a tile, keeps its former labels, and returns a bit for each lane that changed. Inlined into
/// its caller, it would run out of registers.
[[gnu::noinline, gnu::flatten]] std::uint64_t relabel_tile(const float* tile, const Matrix<float>& centres,
                                                           const float* half_norms, Label* labels, Label* former) {
  std::uint64_t changed = 0;
  for (Index lane = 0; lane < kWidth; lane += kStripWidth) {
    const Nearest nearest = nearest_in_strip(tile + lane, centres, half_norms);
    for (int v = 0; v < kStrip; ++v) {
      const Index at = lane + (v * kFloats);
      const Ints before = load(labels + at);
      changed |= differing_lanes(before, nearest.centre[v]) << at;
      store(former + at, before);
      store(labels + at, nearest.centre[v]);
    }
  }
  return changed;
}

}  // namespace

void nearest_centres(const Tiles& data, Index begin, Index end, const Matrix<float>& centres, const float* half_norms,
                     Label* labels) {
  for (Index t = begin; t < end; ++t) {
    for (Index lane = 0; lane < kWidth; lane += kStripWidth) {
      const Nearest nearest = nearest_in_strip(data.tile(t) + lane, centres, half_norms);
      for (int v = 0; v < kStrip; ++v) store(labels + (t * kWidth) + lane + (v * kFloats), nearest.centre[v]);
    }
  }
}

Index reassign(const Tiles& data, const Matrix<float>& centres, const float* half_norms, Label* labels,
               Matrix<double>& sums, Index* sizes) {
  const Index features = data.features();
  double* const all_sums = sums.values().data();
  Index moved = 0;
  for (Index t = 0; t < data.tiles(); ++t, labels += kWidth) {
    const float* tile = data.tile(t);
    Label former[kWidth];
    std::uint64_t changed = relabel_tile(tile, centres, half_norms, labels, former);
    if (const Index filled = data.objects() - (t * kWidth); filled < kWidth) changed &= (1ULL << filled) - 1;
    moved += std::popcount(changed);
    for (; changed != 0; changed &= changed - 1) {
      const int lane = std::countr_zero(changed);
      double* __restrict joined = all_sums + (labels[lane] * features);
      ++sizes[labels[lane]];
      if (former[lane] == kNoLabel) {
        for (Index f = 0; f < features; ++f) joined[f] += tile[(f * kWidth) + lane];
        continue;
      }
      double* __restrict left = all_sums + (former[lane] * features);
      --sizes[former[lane]];
      for (Index f = 0; f < features; ++f) {
        const double x = tile[(f * kWidth) + lane];
        joined[f] += x;
        left[f] -= x;
      }
    }
  }
  return moved;
}

void move_centres(const Matrix<double>& sums, const Index* sizes, Matrix<float>& centres, float* half_norms) {
  constexpr int kStep = 4;
  using Sums = Vector<double, kStep>;
  using Means = Vector<float, kStep>;
  const Index features = centres.columns();
  for (Index c = 0; c < centres.rows(); ++c) {
    if (sizes[c] == 0) continue;
    const double share = 1.0 / static_cast<double>(sizes[c]);
    Means squares{};
    Index f = 0;
    for (; f + kStep <= features; f += kStep) {
      Sums sum;
      std::memcpy(&sum, &sums(c, f), sizeof sum);
      const Means mean = __builtin_convertvector(sum * share, Means);
      store(&centres(c, f), mean);
      squares += mean * mean;
    }
    float norm = (squares[0] + squares[1]) + (squares[2] + squares[3]);
    for (; f < features; ++f) {
      centres(c, f) = static_cast<float>(sums(c, f) * share);
      norm += centres(c, f) * centres(c, f);
    }
    half_norms[c] = norm / 2;
  }
}

double inertia(const Tiles& data, const Matrix<float>& centres, const Label* labels) {
  const Index features = data.features();
  const float* values = centres.values().data();
  double total = 0;
  for (Index first = 0; first < data.objects(); first += kWidth) {
    const Index filled = data.objects() - first < kWidth ? data.objects() - first : kWidth;
    const float* tile = data.tile(first / kWidth);
    float sums[kWidth] = {};
    for (Index f = 0; f < features; ++f) {
      for (Index lane = 0; lane < filled; ++lane) {
        const float difference = tile[(f * kWidth) + lane] - values[(labels[first + lane] * features) + f];
        sums[lane] += difference * difference;
      }
    }
    for (const float sum : sums) total += sum;
  }
  return total;
}

void squared_distances(const Tiles& data, const float* point, float* distances) {
  constexpr int kVectors = 4;
  for (Index lane = 0; lane < data.lanes(); lane += kVectors * kFloats) {
    const float* strip = data.tile(lane / kWidth) + (lane % kWidth);
    Floats sums[kVectors] = {};
    for (Index f = 0; f < data.features(); ++f) {
      for (int v = 0; v < kVectors; ++v) {
        const Floats difference = load(strip + (f * kWidth) + (v * kFloats)) - point[f];
        sums[v] += difference * difference;
      }
    }
    for (int v = 0; v < kVectors; ++v) store(distances + lane + (v * kFloats), sums[v]);
  }
}

void keep_nearer(std::span<const float> before, const float* offered, float* nearer, double* tile_sums) {
  for (Index first = 0; first < std::ssize(before); first += kWidth) {
    Floats sums{};
    for (Index at = first; at < first + kWidth; at += kFloats) {
      const Floats old = load(before.data() + at);
      const Floats least = load(offered + at) < old ? load(offered + at) : old;
      store(nearer + at, least);
      sums += least;
    }
    tile_sums[first / kWidth] = lane_sum(sums);
  }
}

void squared_distances_to_four(const Tiles& data, const float* points, float* distances) {
  constexpr int kPoints = 4;
  constexpr int kVectors = 2;
  const Index features = data.features();
  for (Index lane = 0; lane < data.lanes(); lane += kVectors * kFloats) {
    const float* strip = data.tile(lane / kWidth) + (lane % kWidth);
    // Each strip fetches its part of the next tile, in the order of memory.
    const float* ahead = data.tile((lane / kWidth) + 1) + (lane % kWidth * features);
    Floats sums[kPoints][kVectors] = {};
    for (Index f = 0; f < features; ++f) {
      __builtin_prefetch(ahead + (f * kVectors * kFloats));
      for (int v = 0; v < kVectors; ++v) {
        const Floats x = load(strip + (f * kWidth) + (v * kFloats));
        for (int p = 0; p < kPoints; ++p) {
          const Floats difference = x - points[(p * features) + f];
          sums[p][v] += difference * difference;
        }
      }
    }
    for (int p = 0; p < kPoints; ++p) {
      for (int v = 0; v < kVectors; ++v) store(distances + (p * data.lanes()) + lane + (v * kFloats), sums[p][v]);
    }
  }
}

}  // namespace coterie::kernels::COTERIE_INSTRUCTIONS
