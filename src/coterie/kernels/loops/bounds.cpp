#include "coterie/kernels/bounds.h"

#include <bit>

#include "coterie/kernels/loops/vectors.h"

namespace coterie::kernels::COTERIE_INSTRUCTIONS {
namespace {

using Shorts = Vector<std::int16_t>;

constexpr int kShorts = kLanes<std::int16_t>;
constexpr int kVectors = kShorts == 32 ? 4 : 8;

Shorts lesser(Shorts a, Shorts b) { return a < b ? a : b; }

Shorts magnitude(Shorts x) {
#if defined(__AVX512F__)
  return reinterpret_cast<Shorts>(_mm512_abs_epi16(reinterpret_cast<__m512i>(x)));
#elif defined(__AVX2__)
  return reinterpret_cast<Shorts>(_mm256_abs_epi16(reinterpret_cast<__m256i>(x)));
#else
  return x > -x ? x : -x;
#endif
}

void sum_strip(const std::int16_t* from, const std::int16_t* to, Index coordinates, std::int16_t* out) {
  Shorts sums[kVectors] = {};
  for (Index f = 0; f < coordinates; ++f, to += 2 * kBoundTile) {
    if (from[f] < 0) continue;
    const Shorts own = broadcast(from[f]);
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) {
      sums[v] += lesser(magnitude(own - load(to + (v * kShorts))), load(to + kBoundTile + (v * kShorts)));
    }
  }
#pragma GCC unroll 8
  for (int v = 0; v < kVectors; ++v) store(out + (v * kShorts), sums[v]);
}

}  // namespace

void capped_sums(const BoundBlock& given) {
  const BoundBlock block = given;
  const Index targets = block.tiles * kBoundTile;
  for (Index first = 0; first < targets; first += kVectors * kShorts) {
    const std::int16_t* to =
        block.to + (first / kBoundTile * 2 * kBoundTile * block.coordinates) + (first % kBoundTile);
    for (Index i = 0; i < block.count; ++i) {
      sum_strip(block.from + (i * block.coordinates), to, block.coordinates, block.out + (i * targets) + first);
    }
  }
}

std::int16_t least_sum(std::span<const std::int16_t> sums) {
  Shorts lows = load(sums.data());
  for (std::size_t i = 0; i < sums.size(); i += 2 * kShorts) {
    lows = lesser(lows, lesser(load(sums.data() + i), load(sums.data() + i + kShorts)));
  }
  std::int16_t least = lows[0];
  for (int lane = 1; lane < kShorts; ++lane) least = lows[lane] < least ? lows[lane] : least;
  return least;
}

Index sums_up_to(std::span<const std::int16_t> sums, std::int16_t limit, std::int32_t* positions) {
  const Shorts limits = broadcast(limit);
  // A bit stands for two neighbouring sums.
  const auto pairs_within = [&](Shorts values) {
    return differing_lanes(reinterpret_cast<Ints>(values <= limits), Ints{});
  };
  Index count = 0;
  for (Index first = 0; first < std::ssize(sums); first += kBoundTile) {
    std::uint64_t pairs = 0;
#pragma GCC unroll 16
    for (int at = 0; at < kBoundTile; at += kShorts) pairs |= pairs_within(load(sums.data() + first + at)) << (at / 2);
    for (; pairs != 0; pairs &= pairs - 1) {
      const auto pair = static_cast<std::int32_t>(first + (2 * std::countr_zero(pairs)));
      for (std::int32_t position = pair; position < pair + 2; ++position) {
        positions[count] = position;
        count += sums[position] <= limit ? 1 : 0;
      }
    }
  }
  return count;
}

}  // namespace coterie::kernels::COTERIE_INSTRUCTIONS
