#include "coterie/kernels/panels.h"

#include "coterie/kernels/loops/vectors.h"

namespace coterie::kernels::COTERIE_INSTRUCTIONS {
namespace {

constexpr int kDoubles = kLanes<double>;

/// Calls `strip<Vectors>(column)` for strips of at most three vectors that cover the columns.
template <class Strip>
void for_each_strip(Index columns, Strip strip) {
  Index column = 0;
  for (; column + (2 * kDoubles) < columns; column += 3 * kDoubles) strip.template operator()<3>(column);
  if (column + kDoubles < columns) return strip.template operator()<2>(column);
  if (column < columns) strip.template operator()<1>(column);
}

/// A left factor whose entry (i, t) is at `values[i * down + t * across]`, so that it may be transposed.
struct Factor {
  const double* values;
  Index down;
  Index across;
};

/// Adds the terms `begin`..`end` to a patch of the product, which stays in registers meanwhile.
template <int Rows, int Vectors>
void add_patch(Factor a, const Panel<double>& x, Index begin, Index end, Index row, Index column, Panel<double>& out) {
  Doubles sums[Rows][Vectors] = {};
  for (Index t = begin; t < end; ++t) {
#pragma GCC unroll 4
    for (int i = 0; i < Rows; ++i) {
      const double factor = a.values[((row + i) * a.down) + (t * a.across)];
      for (int v = 0; v < Vectors; ++v) sums[i][v] += factor * load(x.row(t) + column + (v * kDoubles));
    }
  }
#pragma GCC unroll 4
  for (int i = 0; i < Rows; ++i) {
    for (int v = 0; v < Vectors; ++v) {
      double* cell = out.row(row + i) + column + (v * kDoubles);
      store(cell, begin == 0 ? sums[i][v] : sums[i][v] + load(cell));
    }
  }
}

void multiply(Factor a, const Panel<double>& x, Index first_row, Index end_row, Panel<double>& out) {
  constexpr int kRows = 4;
  constexpr Index kTermsInCache = 128;
  for (Index begin = 0; begin < x.rows(); begin += kTermsInCache) {
    const Index end = begin + kTermsInCache < x.rows() ? begin + kTermsInCache : x.rows();
    for_each_strip(x.columns(), [&]<int Vectors>(Index column) {
      Index row = first_row;
      for (; row + kRows <= end_row; row += kRows) add_patch<kRows, Vectors>(a, x, begin, end, row, column, out);
      for (; row < end_row; ++row) add_patch<1, Vectors>(a, x, begin, end, row, column, out);
    });
  }
}

/// Each cluster sums its objects' rows in registers, and adds the sum to each of them.
template <int Vectors>
void add_cluster_sums(const ListedClusters& clusters, const double* x, Index stride, double* out) {
  const double* by_object = clusters.by_object;
  for (Index c = 0; c < std::ssize(clusters.by_cluster); ++c) {
    const std::span objects(clusters.objects + clusters.starts[c], clusters.objects + clusters.starts[c + 1]);
    Doubles sums[Vectors] = {};
    for (const Index i : objects) {
#pragma GCC unroll 8
      for (int v = 0; v < Vectors; ++v) sums[v] += by_object[i] * load(x + (i * stride) + (v * kDoubles));
    }
    for (const Index i : objects) {
      const double factor = clusters.by_cluster[c] * by_object[i];
      double* row = out + (i * stride);
#pragma GCC unroll 8
      for (int v = 0; v < Vectors; ++v) store(row + (v * kDoubles), load(row + (v * kDoubles)) + (factor * sums[v]));
    }
  }
}

}  // namespace

void multiply_panels(const Panel<double>& a, const Panel<double>& x, Panel<double>& out) {
  multiply({a.row(0), a.stride(), 1}, x, 0, out.rows(), out);
}

void cross_panels(const Panel<double>& a, const Panel<double>& x, Panel<double>& out) {
  multiply({a.row(0), 1, a.stride()}, x, 0, out.rows(), out);
}

void multiply_panel_rows(const Panel<double>& a, const Panel<double>& x, Index begin, Index end, Panel<double>& out) {
  multiply({a.row(0), a.stride(), 1}, x, begin, end, out);
}

void cross_panel_rows(const Panel<double>& a, const Panel<double>& x, Index begin, Index end, Panel<double>& out) {
  multiply({a.row(0), 1, a.stride()}, x, begin, end, out);
}

void multiply_by_clusters(const ListedClusters& clusters, const Panel<double>& x, Index begin, Index end,
                          Panel<double>& out) {
  constexpr int kLine = 8;
  constexpr int kWide = kDoubles < 4 ? 16 : 32;
  for (Index i = 0; i < out.rows(); ++i) {
    for (Index j = begin; j < end; j += kDoubles) store(out.row(i) + j, Doubles{});
  }
  Index column = begin;
  for (; column + kWide <= end; column += kWide) {
    add_cluster_sums<kWide / kDoubles>(clusters, x.row(0) + column, x.stride(), out.row(0) + column);
  }
  for (; column < end; column += kLine) {
    add_cluster_sums<kLine / kDoubles>(clusters, x.row(0) + column, x.stride(), out.row(0) + column);
  }
}

void multiply_sparse(const Index* starts, const std::int32_t* columns, const double* values, const Panel<double>& x,
                     Panel<double>& out) {
  for_each_strip(x.columns(), [&]<int Vectors>(Index column) {
    for (Index i = 0; i < out.rows(); ++i) {
      Doubles sums[Vectors] = {};
      for (Index entry = starts[i]; entry < starts[i + 1]; ++entry) {
        const double* row = x.row(columns[entry]) + column;
        for (int v = 0; v < Vectors; ++v) sums[v] += values[entry] * load(row + (v * kDoubles));
      }
      for (int v = 0; v < Vectors; ++v) store(out.row(i) + column + (v * kDoubles), sums[v]);
    }
  });
}

void combine_panels(double a, Panel<double>& y, double b, const Panel<double>& x, double c, const Panel<double>& z) {
  double* ys = y.row(0);
  const double* xs = x.row(0);
  const double* zs = z.row(0);
  const Index size = y.rows() * y.stride();
  for (Index i = 0; i < size; i += kDoubles) {
    store(ys + i, (a * load(ys + i)) + (b * load(xs + i)) + (c * load(zs + i)));
  }
}

void scale_rows(const Panel<double>& x, Index first, std::span<const double> factors, Panel<double>& out) {
  const Index stride = x.stride();
  for (Index i = 0; i < std::ssize(factors); ++i) {
    const double* from = x.row(first + i);
    double* to = out.row(i);
    const double factor = factors[i];
    for (Index j = 0; j < stride; j += kDoubles) store(to + j, factor * load(from + j));
  }
}

}  // namespace coterie::kernels::COTERIE_INSTRUCTIONS
