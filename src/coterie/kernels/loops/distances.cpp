#include "coterie/kernels/distances.h"

#include "coterie/kernels/loops/vectors.h"

namespace coterie::kernels::COTERIE_INSTRUCTIONS {
namespace {

constexpr int kDoubles = kLanes<double>;

Doubles magnitude(Doubles x) { return reinterpret_cast<Doubles>(reinterpret_cast<Longs>(x) & INT64_MAX); }
Doubles larger(Doubles a, Doubles b) { return a > b ? a : b; }
Doubles smaller(Doubles a, Doubles b) { return a < b ? a : b; }
Longs is_present(Doubles x) { return x >= -__builtin_inf(); }

Doubles power(Doubles x, double exponent) {
  for (int lane = 0; lane < kDoubles; ++lane) x[lane] = __builtin_pow(x[lane], exponent);
  return x;
}

/// `Rows` points against `Vectors` vectors of points, with every sum in a register.
template <bool Squares, int Rows, int Vectors>
void point_patch(Norm norm, const PointBlock& block, Index row, Index column) {
  const double* from = block.from + row;
  const double* to = block.to + (column / kPointTile * kPointTile * block.coordinates) + (column % kPointTile);
  Doubles sums[Rows][Vectors] = {};
  for (Index at = 0; at < block.coordinates * kPointTile; at += kPointTile) {
#pragma GCC unroll 4
    for (int r = 0; r < Rows; ++r) {
#pragma GCC unroll 4
      for (int v = 0; v < Vectors; ++v) {
        const Doubles difference = load(to + at + (v * kDoubles)) - from[at + r];
        sums[r][v] += Squares ? difference * difference : magnitude(difference);
      }
    }
  }
#pragma GCC unroll 4
  for (int r = 0; r < Rows; ++r) {
#pragma GCC unroll 4
    for (int v = 0; v < Vectors; ++v) {
      const Doubles sum = sums[r][v];
      const Doubles squares = norm == Norm::euclidean ? root(sum) : sum / 2;
      store(block.out + ((row + r) * block.stride) + column + (v * kDoubles), Squares ? squares : sum);
    }
  }
}

template <bool Squares>
void point_patches(Norm norm, const PointBlock& block) {
  constexpr int kRows = 4;
  constexpr int kVectors = kRegisters / 8;
  for (Index tile = 0; tile < block.tiles * kPointTile; tile += kPointTile) {
    Index row = 0;
    for (; row + kRows <= block.count; row += kRows) {
      for (Index j = 0; j < kPointTile; j += kVectors * kDoubles) {
        point_patch<Squares, kRows, kVectors>(norm, block, row, tile + j);
      }
    }
    for (; row < block.count; ++row) {
      for (Index j = 0; j < kPointTile; j += 4 * kDoubles) point_patch<Squares, 1, 4>(norm, block, row, tile + j);
    }
  }
}

/// Goes on with the dot products of `Rows` points and two vectors of points, over the coordinates `begin`..`end`.
template <int Rows>
void product_patch(const PointBlock& block, Index row, Index column, Index begin, Index end, const double*& ahead) {
  const double* from = block.from + row;
  const double* to = block.to + (column / kPointTile * kPointTile * block.coordinates) + (column % kPointTile);
  double* out = block.out + (row * block.stride) + column;
  const Index stride = block.stride;
  Doubles sums[Rows][2];
#pragma GCC unroll 6
  for (int r = 0; r < Rows; ++r) {
    for (int v = 0; v < 2; ++v) sums[r][v] = begin == 0 ? Doubles{} : load(out + (r * stride) + (v * kDoubles));
  }
  for (Index at = begin * kPointTile; at < end * kPointTile; at += kPointTile) {
    __builtin_prefetch(ahead);
    ahead += 3;
    const Doubles left = load(to + at);
    const Doubles right = load(to + at + kDoubles);
#pragma GCC unroll 6
    for (int r = 0; r < Rows; ++r) {
      sums[r][0] += left * from[at + r];
      sums[r][1] += right * from[at + r];
    }
  }
#pragma GCC unroll 6
  for (int r = 0; r < Rows; ++r) {
    for (int v = 0; v < 2; ++v) store(out + (r * stride) + (v * kDoubles), sums[r][v]);
  }
}

/// One point against four vectors of points.
template <int Order, bool MayBeMissing>
void capped_patch(const PointBlock& block, const CoordinateTerm* terms, double total, Index row, Index column) {
  constexpr int kVectors = 4;
  const double* to = block.to + (column / kPointTile * kPointTile * block.coordinates) + (column % kPointTile);
  Doubles sums[kVectors] = {};
  Doubles counts[kVectors] = {};
  for (Index f = 0; f < block.coordinates; ++f) {
    const double own = block.from[(f * kPointTile) + row];
    const Doubles cap = broadcast(terms[f].cap);
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) {
      // A NaN passes through `smaller` as its second argument.
      const Doubles term =
          smaller(cap, magnitude(load(to + (f * kPointTile) + (v * kDoubles)) - own) * terms[f].factor);
      const Doubles raised = Order == 1 ? term : term * term;
      sums[v] += MayBeMissing ? (is_present(term) ? raised : Doubles{}) : raised;
      if (MayBeMissing) counts[v] += is_present(term) ? broadcast(terms[f].count) : Doubles{};
    }
  }
#pragma GCC unroll 4
  for (int v = 0; v < kVectors; ++v) {
    const Doubles sum = MayBeMissing ? sums[v] * (total / counts[v]) : sums[v];
    store(block.out + (row * block.stride) + column + (v * kDoubles), Order == 1 ? sum : root(sum));
  }
}

template <int Order, bool MayBeMissing>
void capped_patches(const PointBlock& block, const CoordinateTerm* terms, double total) {
  for (Index column = 0; column < block.tiles * kPointTile; column += 4 * kDoubles) {
    for (Index row = 0; row < block.count; ++row) capped_patch<Order, MayBeMissing>(block, terms, total, row, column);
  }
}

Overlap<Doubles> overlap(const IntervalRow& row, Index i) {
  const Doubles lower = broadcast(row.lower);
  const Doubles upper = broadcast(row.upper);
  const Doubles lowers = load(row.lowers + i);
  const Doubles uppers = load(row.uppers + i);
  return {upper - lower, uppers - lowers, larger(smaller(upper, uppers) - larger(lower, lowers), Doubles{}),
          larger(upper, uppers) - smaller(lower, lowers)};
}

}  // namespace

void point_distances(Norm norm, const PointBlock& block) {
  norm == Norm::manhattan ? point_patches<false>(norm, block) : point_patches<true>(norm, block);
}

void point_products(const PointBlock& block) {
  // So many coordinates of two tiles stay in the first-level cache.
  constexpr Index kInCache = 48;
  for (Index tile = 0; tile < block.tiles * kPointTile; tile += kPointTile) {
    for (Index begin = 0; begin < block.coordinates; begin += kInCache) {
      const Index end = begin + kInCache < block.coordinates ? begin + kInCache : block.coordinates;
      for (Index column = tile; column < tile + kPointTile; column += 2 * kDoubles) {
        // The patches of the first half fetch the targets' next coordinates, and the others those of the sources.
        const Index part = (column - tile) % (kPointTile / 2) * 2 * (end - begin);
        const double* next = column - tile < kPointTile / 2 ? block.to + (tile * block.coordinates) : block.from;
        const double* ahead = next + (end * kPointTile) + part;
        Index row = 0;
        for (; row + 6 <= block.count && row + 8 != block.count; row += 6)
          product_patch<6>(block, row, column, begin, end, ahead);
        for (; row + 4 <= block.count; row += 4) product_patch<4>(block, row, column, begin, end, ahead);
        for (; row < block.count; ++row) product_patch<1>(block, row, column, begin, end, ahead);
      }
    }
  }
}

void capped_distances(const PointBlock& block, const CoordinateTerm* terms, double total, int order,
                      bool may_be_missing) {
  if (order == 2) return capped_patches<2, true>(block, terms, total);
  may_be_missing ? capped_patches<1, true>(block, terms, total) : capped_patches<1, false>(block, terms, total);
}

void interval_terms(Term term, const IntervalRow& given, double gamma, double per_range, double* terms) {
  const IntervalRow row = given;
  const auto fill = [&](auto formula) {
    for (Index i = 0; i < row.size; i += kDoubles) {
      const Doubles below = load(row.lowers + i) - row.lower;
      store(terms + i, is_present(below) ? formula(below, load(row.uppers + i) - row.upper, i) : below);
    }
  };
  if (term == Term::difference) {
    fill([](Doubles below, Doubles, Index) { return magnitude(below); });
  } else if (term == Term::ichino_yaguchi) {
    // With s the shift of both bounds together, φ = γ s + (1 - 2 γ) min(s, J), which nothing cancels in.
    fill([&](Doubles below, Doubles above, Index i) {
      const Doubles shift = magnitude(below) + magnitude(above);
      return (gamma * shift) + ((1 - (2 * gamma)) * smaller(shift, overlap(row, i).join));
    });
  } else if (term == Term::hausdorff) {
    fill([](Doubles below, Doubles above, Index) { return larger(magnitude(below), magnitude(above)); });
  } else if (term == Term::wasserstein) {
    fill([](Doubles below, Doubles above, Index) { return root(((below * (below + above)) + (above * above)) / 3); });
  } else {
    const double position = term == Term::gowda_diday ? per_range : 0;
    fill([&](Doubles below, Doubles, Index i) {
      return overlap_term(term, overlap(row, i), gamma) + (position * magnitude(below));
    });
  }
}

void multiply_overlaps(const IntervalRow& row, double factor, const Overlap<double*>& products) {
  for (Index i = 0; i < row.size; i += kDoubles) {
    const Overlap<Doubles> sizes = overlap(row, i);
    const auto multiply = [&](double* product, Doubles size) {
      store(product + i, load(product + i) * (is_present(sizes.b) ? size * factor : broadcast(1.0)));
    };
    multiply(products.a, sizes.a);
    multiply(products.b, sizes.b);
    multiply(products.meet, sizes.meet);
    multiply(products.join, sizes.join);
  }
}

void add_powers(const double* terms, Index size, double factor, double order, double count, double* sums,
                double* counts) {
  const auto add = [&](auto raise) {
    for (Index i = 0; i < size; i += kDoubles) {
      const Doubles term = load(terms + i) * factor;
      store(sums + i, load(sums + i) + (is_present(term) ? raise(term) : Doubles{}));
      store(counts + i, load(counts + i) + (is_present(term) ? broadcast(count) : Doubles{}));
    }
  };
  if (order == 1) return add([](Doubles x) { return x; });
  if (order == 2) return add([](Doubles x) { return x * x; });
  add([&](Doubles x) { return power(x, order); });
}

void take_roots(double* sums, const double* counts, Index size, double total, double order) {
  for (Index i = 0; i < size; i += kDoubles) {
    const Doubles sum = load(sums + i) * (total / load(counts + i));
    store(sums + i, order == 1 ? sum : order == 2 ? root(sum) : power(sum, 1 / order));
  }
}

}  // namespace coterie::kernels::COTERIE_INSTRUCTIONS
