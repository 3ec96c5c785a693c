#pragma once

// What the files of this folder share. Each is compiled once for every instruction set, with
// COTERIE_INSTRUCTIONS as its namespace.
//
// A function from outside that is called here and not inlined would be compiled with wide instructions too, and
// the linker might keep that copy for everyone. So kernels are flattened, they call only small accessors, and
// they allocate nothing.

#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "coterie/base/index.h"

namespace coterie::kernels::COTERIE_INSTRUCTIONS {

#if defined(__AVX512F__)
inline constexpr int kVectorBytes = 64;
inline constexpr int kRegisters = 32;
#elif defined(__AVX2__)
inline constexpr int kVectorBytes = 32;
inline constexpr int kRegisters = 16;
#else
inline constexpr int kVectorBytes = 16;
inline constexpr int kRegisters = 16;
#endif

template <class T>
inline constexpr int kLanes = kVectorBytes / sizeof(T);

template <class T, int Lanes = kLanes<T>>
using Vector [[gnu::vector_size(Lanes * sizeof(T))]] = T;

using Floats = Vector<float>;
using Doubles = Vector<double>;
using Ints = Vector<std::int32_t>;
using Longs = Vector<std::int64_t>;

/// Needs no alignment.
template <class T>
Vector<T> load(const T* from) {
  Vector<T> vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

template <class T, class V>
void store(T* to, V vector) {
  std::memcpy(to, &vector, sizeof vector);
}

template <class T>
Vector<T> broadcast(T value) {
  return value - Vector<T>{};
}

/// 0, 1, 2 and so on.
inline Ints lane_numbers() {
  Ints numbers{};
  for (int lane = 0; lane < kLanes<std::int32_t>; ++lane) numbers[lane] = lane;
  return numbers;
}

/// Joins the two halves of a vector lane by lane, until one lane is left.
template <class V, class Join>
auto fold_lanes(V vector, Join join) {
  using T = std::remove_cvref_t<decltype(vector[0])>;
  if constexpr (sizeof(V) == 2 * sizeof(T)) {
    return join(T{vector[0]}, T{vector[1]});
  } else {
    constexpr int kHalf = sizeof(V) / sizeof(T) / 2;
    return [=]<int... Lane>(std::integer_sequence<int, Lane...>) {
      return fold_lanes(join(Vector<T, kHalf>{vector[Lane]...}, Vector<T, kHalf>{vector[kHalf + Lane]...}), join);
    }(std::make_integer_sequence<int, kHalf>());
  }
}

template <class V>
auto lane_sum(V vector) {
  return fold_lanes(vector, [](auto a, auto b) { return a + b; });
}

template <class V>
auto least_lane(V vector) {
  return fold_lanes(vector, [](auto a, auto b) { return a < b ? a : b; });
}

/// Bit i is set where lane i of the two differs.
inline std::uint64_t differing_lanes(Ints a, Ints b) {
#if defined(__AVX512F__)
  return _mm512_cmpneq_epi32_mask(reinterpret_cast<__m512i>(a), reinterpret_cast<__m512i>(b));
#elif defined(__AVX2__)
  return _mm256_movemask_ps(reinterpret_cast<__m256>(a != b));
#else
  const Ints bits = (a != b) & Ints{1, 2, 4, 8};
  return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

}  // namespace coterie::kernels::COTERIE_INSTRUCTIONS
