#include "coterie/kernels/sparse.h"

#include "coterie/kernels/loops/vectors.h"

namespace coterie::kernels::COTERIE_INSTRUCTIONS {
namespace {

constexpr int kFloats = kLanes<float>;

/// Calls `strip<Vectors>(column)` for strips that cover a panel's row, each small enough to stay in registers.
template <int Vectors = 8, class Strip>
void for_each_float_strip(Index stride, Strip strip, Index column = 0) {
  for (; column + (Vectors * kFloats) <= stride; column += Vectors * kFloats)
    strip.template operator()<Vectors>(column);
  if constexpr (Vectors > 1) for_each_float_strip<Vectors / 2>(stride, strip, column);
}

}  // namespace

void sparse_times(const SparseRows& a, Index begin, Index end, const Panel<float>& x, const Panel<float>& offset,
                  Panel<float>& y) {
  const Index stride = x.stride();
  const std::int32_t* const indices = a.indices.data();
  const float* const values = a.values.data();
  for_each_float_strip(stride, [&]<int Vectors>(Index column) {
    const float* const strip = x.row(0) + column;
    for (Index i = begin; i < end; ++i) {
      Floats sums[Vectors] = {};
      for (Index entry = a.starts[i], last = a.starts[i + 1]; entry < last; ++entry) {
        const float* const row = strip + (indices[entry] * stride);
#pragma GCC unroll 8
        for (int v = 0; v < Vectors; ++v) sums[v] += values[entry] * load(row + (v * kFloats));
      }
#pragma GCC unroll 8
      for (int v = 0; v < Vectors; ++v) {
        const Index at = column + (v * kFloats);
        store(y.row(i - begin) + at, sums[v] - load(offset.row(0) + at));
      }
    }
  });
}

void add_sparse_transposed_times(const SparseRows& a, Index begin, Index end, const Panel<float>& y, Panel<float>& z) {
  const Index stride = z.stride();
  const std::int32_t* const indices = a.indices.data();
  const float* const values = a.values.data();
  for_each_float_strip(stride, [&]<int Vectors>(Index column) {
    float* const strip = z.row(0) + column;
    for (Index i = begin; i < end; ++i) {
      Floats terms[Vectors];
#pragma GCC unroll 8
      for (int v = 0; v < Vectors; ++v) terms[v] = load(y.row(i - begin) + column + (v * kFloats));
      for (Index entry = a.starts[i], last = a.starts[i + 1]; entry < last; ++entry) {
        float* const row = strip + (indices[entry] * stride);
        const float value = values[entry];
#pragma GCC unroll 8
        for (int v = 0; v < Vectors; ++v) store(row + (v * kFloats), load(row + (v * kFloats)) + (value * terms[v]));
      }
    }
  });
}

}  // namespace coterie::kernels::COTERIE_INSTRUCTIONS
