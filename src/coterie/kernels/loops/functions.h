#pragma once

// Elementary functions of every lane of a vector.

#include <initializer_list>

#include "coterie/kernels/loops/vectors.h"

namespace coterie::kernels::COTERIE_INSTRUCTIONS {

/// exp(x) for x <= 0, to about 1e-6: 2^n times a polynomial in the rest. Below -30 it is 0, which keeps later
/// products clear of slow subnormal numbers.
inline Floats exponential(Floats x) {
  constexpr float kLn2 = 0.69314718F;
  const Ints counts = x > -30.0F;
  x = counts ? x : Floats{};
  const Ints n = __builtin_convertvector((x * (1 / kLn2)) - 0.5F, Ints);
  const Floats rest = x - (__builtin_convertvector(n, Floats) * kLn2);
  Floats series = broadcast(1.0F / 720);
  for (const float term : {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F}) series = (series * rest) + term;
  return counts ? series * reinterpret_cast<Floats>((n + 127) << 23) : Floats{};
}

/// log(x) for x >= 1, to about 1e-6. With x = 2^n m and s = (m - 1) / (m + 1), it is n log 2 + 2 atanh(s).
inline Floats logarithm(Floats x) {
  constexpr float kLn2 = 0.69314718F;
  constexpr int kRootOfHalf = 0x3f3504f3;  // The bits of 0.7071, from where m ranges.
  const Ints n = (reinterpret_cast<Ints>(x) - kRootOfHalf) >> 23;
  const auto m = reinterpret_cast<Floats>(reinterpret_cast<Ints>(x) - (n << 23));
  const Floats s = (m - 1.0F) / (m + 1.0F);
  Floats series = broadcast(2.0F / 7);
  for (const float term : {2.0F / 5, 2.0F / 3, 2.0F}) series = (series * s * s) + term;
  return (__builtin_convertvector(n, Floats) * kLn2) + (series * s);
}

}  // namespace coterie::kernels::COTERIE_INSTRUCTIONS
