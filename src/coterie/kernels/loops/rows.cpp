#include "coterie/kernels/rows.h"

#include <bit>
#include <limits>

#include "coterie/kernels/loops/vectors.h"

namespace coterie::kernels::COTERIE_INSTRUCTIONS {

Least least_product(std::span<const double> values, const double* weights) {
  constexpr int kDoubles = kLanes<double>;
  constexpr Index kBlock = 32;
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const Index size = std::ssize(values);
  const Doubles none = broadcast(kInfinity);
  const auto products = [&](Index i) { return load(values.data() + i) * load(weights + i); };
  // If `next` is NaN, `least` stays.
  const auto lesser = [](Doubles next, Doubles least) { return next < least ? next : least; };

  // Each lane keeps its least product and the block where it first stood. Only the winning block is searched.
  Doubles lows = none;
  Longs blocks{};
  const auto offer = [&](Doubles low, Index block) {
    blocks = low < lows ? broadcast<std::int64_t>(block) : blocks;
    lows = lows > low ? low : lows;
  };
  Index i = 0;
  for (; i + kBlock <= size; i += kBlock) {
    Doubles even = none;
    Doubles odd = none;
#pragma GCC unroll 8
    for (Index j = 0; j < kBlock; j += 2 * kDoubles) {
      even = lesser(products(i + j), even);
      odd = lesser(products(i + j + kDoubles), odd);
    }
    offer(lesser(odd, even), i);
  }
  for (; i + kDoubles <= size; i += kDoubles) offer(products(i), i);
  Least least{-1, least_lane(lows)};
  if (least.value < kInfinity) {
    Index first = least_lane(lows == least.value ? blocks : broadcast<std::int64_t>(size));
    std::uint64_t equal = 0;
    for (; equal == 0; first += kDoubles) {
      equal = differing_lanes(reinterpret_cast<Ints>(products(first) == least.value), Ints{});
    }
    least.position = first - kDoubles + (std::countr_zero(equal) / 2);
  }
  for (; i < size; ++i) {
    if (values[i] * weights[i] < least.value) least = {i, values[i] * weights[i]};
  }
  return least;
}

void shorten_edges(std::span<double> lengths, Index* __restrict ends, const float* __restrict offered, Index end) {
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    const bool is_shorter = offered[i] < lengths[i];
    ends[i] = is_shorter ? end : ends[i];
    lengths[i] = is_shorter ? offered[i] : lengths[i];
  }
}

void add_line_distances(std::span<const double> positions, double from, double scale, double weight, double* sums) {
  const double* __restrict at = positions.data();
  for (std::size_t i = 0; i < positions.size(); ++i) sums[i] += weight * (__builtin_fabs(at[i] - from) * scale);
}

}  // namespace coterie::kernels::COTERIE_INSTRUCTIONS
