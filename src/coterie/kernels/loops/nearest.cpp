#include "coterie/kernels/nearest.h"

#include <bit>
#include <limits>

#include "coterie/kernels/loops/vectors.h"

namespace coterie::kernels::COTERIE_INSTRUCTIONS {
namespace {

constexpr int kFloats = kLanes<float>;
constexpr int kGroups = 32;
constexpr int kVectors = kGroups / kFloats;
constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kGreatest = std::numeric_limits<float>::max();

/// A finite bound that at least `count` values reach, and few more: the count-th least of the minima of 32 groups.
float bound_on_least(std::span<const float> values, int count) {
  if (count > kGroups) return kGreatest;
  Floats minima[kVectors];
  for (Floats& minimum : minima) minimum = broadcast(kInfinity);
  for (std::size_t i = 0; i < values.size(); i += kGroups) {
    for (int v = 0; v < kVectors; ++v) {
      const Floats next = load(values.data() + i + (v * kFloats));
      minima[v] = next < minima[v] ? next : minima[v];
    }
  }
  Ints below[kVectors] = {};
  for (int group = 0; group < kGroups; ++group) {
    for (int v = 0; v < kVectors; ++v) below[v] -= minima[group / kFloats][group % kFloats] < minima[v];
  }
  Floats bounds = broadcast(-kInfinity);
  for (int v = 0; v < kVectors; ++v) bounds = ((below[v] < count) & (minima[v] > bounds)) ? minima[v] : bounds;
  const float bound = -least_lane(-bounds);
  return bound < kGreatest ? bound : kGreatest;
}

/// Bit i is set where value i of these 64 is within the bound.
std::uint64_t within_bound(const float* values, float bound) {
  std::uint64_t within = 0;
  for (int at = 0; at < 64; at += kFloats) within |= differing_lanes(load(values + at) <= bound, Ints{}) << at;
  return within;
}

/// The usual case, in which few values are within the bound. Each one's place is the number of those that precede it,
/// which is counted without a branch. Returns false if there are too many.
bool rank_few(std::span<const float> values, float bound, std::span<float> least, Label* positions) {
  constexpr int kFew = 96;
  constexpr int kUnasked = 3;  // So many positions of a run are written whether they exist or not.
  Label listed[kFew + 64 + kUnasked];
  int count = 0;
  for (Label first = 0; first < std::ssize(values); first += 64) {
    std::uint64_t within = within_bound(values.data() + first, bound);
    Label* next = listed + count;
    count += std::popcount(within);
    for (int i = 0; i < kUnasked; ++i, within &= within - 1) *next++ = first + std::countr_zero(within);
    for (; within != 0; within &= within - 1) *next++ = first + std::countr_zero(within);
    if (count > kFew) return false;
  }
  float few[kFew + kFloats];
  for (int i = 0; i < count; ++i) few[i] = values[listed[i]];
  store(few + count, broadcast(kInfinity));
  int order[kFew];
  for (int first = 0; first < count; first += kFloats) {
    const Floats own = load(few + first);
    const Ints numbers = lane_numbers() + first;
    Ints places{};
    for (int i = 0; i < count; ++i) places -= (few[i] < own) | ((few[i] == own) & (i < numbers));
    for (int lane = 0; lane < kFloats && first + lane < count; ++lane) order[places[lane]] = first + lane;
  }
  for (int place = 0; place < count && place < std::ssize(least); ++place) {
    least[place] = few[order[place]];
    positions[place] = listed[order[place]];
  }
  return true;
}

void insert_each(std::span<const float> values, float bound, std::span<float> least, Label* positions) {
  const auto count = static_cast<int>(least.size());
  int filled = 0;
  for (std::size_t first = 0; first < values.size(); first += 64) {
    for (std::uint64_t within = within_bound(values.data() + first, bound); within != 0; within &= within - 1) {
      const auto position = static_cast<Label>(first + std::countr_zero(within));
      if (values[position] >= least[count - 1]) continue;
      int place = filled < count ? filled++ : count - 1;
      for (; place > 0 && least[place - 1] > values[position]; --place) {
        least[place] = least[place - 1];
        positions[place] = positions[place - 1];
      }
      least[place] = values[position];
      positions[place] = position;
    }
  }
}

}  // namespace

void least_values(std::span<const float> values, std::span<float> least, Label* positions) {
  for (std::size_t place = 0; place < least.size(); ++place) {
    least[place] = kInfinity;
    positions[place] = 0;
  }
  const float bound = bound_on_least(values, static_cast<int>(least.size()));
  if (!rank_few(values, bound, least, positions)) insert_each(values, bound, least, positions);
}

}  // namespace coterie::kernels::COTERIE_INSTRUCTIONS
