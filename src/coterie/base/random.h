#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "coterie/base/positions.h"

namespace coterie {

/// A stream of random numbers (SplitMix64; Steele, Lea and Flood 2014) with distributions of its own, because
/// those of the standard library differ between its implementations.
///
/// Parallel work stays repeatable when each job draws from its own branch: `Random(seed).branch("member", 7)`.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

  /// An independent stream that depends only on this one's state, the purpose and the number.
  [[nodiscard]] Random branch(std::string_view purpose, Index number = 0) const;

  std::uint64_t bits() { return mix(state_ += kGoldenRatio); }

  /// Uniform in 0..count-1. The bias, under count / 2^64, is negligible.
  Index below(Index count) { return static_cast<Index>((static_cast<__uint128_t>(bits()) * count) >> 64U); }

  /// Uniform in minimum..maximum, both included.
  Index between(Index minimum, Index maximum) { return minimum + below(maximum - minimum + 1); }

  /// Uniform in [0, 1).
  double uniform() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11U)) * 0x1p-53; }
  double uniform(double from, double to) { return from + ((to - from) * uniform()); }
  bool chance(double probability) { return uniform() < probability; }

  /// Standard normal.
  double normal();

  /// A position drawn in proportion to the weights; uniformly if they are all 0.
  Index weighted(std::span<const double> weights);

  /// `count` distinct numbers from 0..population-1, ascending. All of them if the population is no larger.
  std::vector<Index> sample(Index population, Index count);

  template <class T>
  void shuffle(std::vector<T>& values) {
    for (Index i = std::ssize(values); i > 1; --i) std::swap(values[i - 1], values[below(i)]);
  }

  /// Scrambles 64 bits one to one; also serves as a hash.
  [[nodiscard]] static constexpr std::uint64_t mix(std::uint64_t x) {
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31U);
  }

  /// The hash of a sequence that has grown by one word.
  [[nodiscard]] static constexpr std::uint64_t extended(std::uint64_t hash, std::uint64_t word) {
    return mix(hash + 1 + word);
  }

 private:
  static constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15U;
  std::uint64_t state_;
};

}  // namespace coterie
