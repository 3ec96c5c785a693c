#include "coterie/numeric/truncated_svd.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/parallel.h"
#include "coterie/kernels/sparse.h"
#include "coterie/numeric/leading.h"

namespace coterie {
namespace {

constexpr Index kRowsInCache = 64;

/// The Gram matrix of the centred A along its shorter side, known by its products. With B = A, or A' if A is wide,
/// a product is one pass over the rows b of B that adds up b' (b X).
class SparseGram {
 public:
  SparseGram(SparseRows a, std::span<const double> means)
      : is_wide_(a.columns > a.rows()), means_(means.begin(), means.end()) {
    // A power of two changes no direction, and keeps the squares within float32.
    float largest = 0;
    for (const float value : a.values) largest = std::max(largest, std::abs(value));
    const int exponent = largest > 0 ? std::clamp(-std::ilogb(largest), -126, 126) : 0;
    const float factor = std::ldexp(1.0F, exponent);
    for (float& value : a.values) {
      value *= factor;
      squares_ += static_cast<double>(value) * value;
    }
    for (double& mean : means_) mean *= factor;
    is_centred_ = std::ranges::any_of(means_, [](double mean) { return mean != 0; });
    b_ = is_wide_ ? a.transposed() : std::move(a);
  }

  [[nodiscard]] bool is_wide() const { return is_wide_; }

  /// An upper bound on the eigenvalues.
  [[nodiscard]] double trace_bound() const { return squares_; }

  /// The Gram matrix over `unit`, whose eigenvalues should then be at most 1.
  [[nodiscard]] SymmetricOperator over(double unit) const {
    const auto times = [this, unit](const Panel<double>& x, Panel<double>& product) { multiply(x, 1 / unit, product); };
    return {b_.columns, times, 0, 1};
  }

  /// B U. For a wide A, that turns left singular vectors into multiples of the right ones.
  [[nodiscard]] Matrix<float> b_times(const Matrix<double>& u) const {
    const Panel<float> x = as_floats(u);
    const Panel<float> zero(1, u.columns());
    Matrix<float> product(b_.rows(), u.columns());
    parallel_blocks(b_.rows(), 16 * kRowsInCache, [&](Index begin, Index end) {
      Panel<float> y(end - begin, u.columns());
      kernels::sparse_times(b_, begin, end, x, zero, y);
      for (Index i = begin; i < end; ++i) std::copy_n(y.row(i - begin), u.columns(), product.row(i).begin());
    });
    return product;
  }

 private:
  template <class Dense>
  [[nodiscard]] static Panel<float> as_floats(const Dense& x) {
    Panel<float> floats(x.rows(), x.columns());
    for (Index i = 0; i < x.rows(); ++i) {
      for (Index j = 0; j < x.columns(); ++j) floats(i, j) = static_cast<float>(x(i, j));
    }
    return floats;
  }

  template <class Number>
  static void centre_columns(Panel<Number>& x) {
    std::vector<double> sums(x.columns());
    for (Index i = 0; i < x.rows(); ++i) {
      for (Index j = 0; j < x.columns(); ++j) sums[j] += x(i, j);
    }
    for (double& sum : sums) sum /= static_cast<double>(x.rows());
    for (Index i = 0; i < x.rows(); ++i) {
      for (Index j = 0; j < x.columns(); ++j) x(i, j) -= static_cast<Number>(sums[j]);
    }
  }

  /// m'X, as one row.
  [[nodiscard]] Panel<float> means_times(const Panel<double>& x) const {
    Matrix<double> sums(1, x.columns());
    for (Index i = 0; i < x.rows(); ++i) {
      for (Index j = 0; j < x.columns(); ++j) sums(0, j) += means_[i] * x(i, j);
    }
    return as_floats(sums);
  }

  /// Each part of B's rows gets a sum of its own. The parts depend on B alone, and so does the rounding.
  [[nodiscard]] std::vector<Panel<float>> partial_products(const Panel<float>& x, const Panel<float>& offset) const {
    constexpr Index kMaxParts = 32;
    constexpr Index kEntriesPerRowOfASum = 32;  // Clearing and adding the sums then costs little beside filling them.
    const Index parts = 2 * std::clamp<Index>(b_.entries() / (2 * kEntriesPerRowOfASum * b_.columns), 1, kMaxParts / 2);
    const auto first_row = [&](Index part) {
      return std::ranges::lower_bound(b_.starts, b_.entries() * part / parts) - b_.starts.begin();
    };
    std::vector<Panel<float>> sums(parts);
    parallel_for(parts, [&](Index part) {
      sums[part] = Panel<float>(x.rows(), x.columns());
      Panel<float> y(kRowsInCache, x.columns());
      for (Index begin = first_row(part), last = first_row(part + 1); begin < last; begin += kRowsInCache) {
        const Index end = std::min(last, begin + kRowsInCache);
        kernels::sparse_times(b_, begin, end, x, offset, y);
        kernels::add_sparse_transposed_times(b_, begin, end, y, sums[part]);
      }
    });
    return sums;
  }

  /// With C the matrix that centres columns, this is A'C A X if A is tall, and C A A'C X if it is wide.
  void multiply(const Panel<double>& x, double factor, Panel<double>& product) const {
    Panel<float> floats = as_floats(x);
    if (is_wide_ && is_centred_) centre_columns(floats);
    const std::vector<Panel<float>> sums =
        partial_products(floats, is_wide_ ? Panel<float>(1, x.columns()) : means_times(x));
    parallel_blocks(x.rows(), 16 * kRowsInCache, [&](Index begin, Index end) {
      std::fill(product.row(begin), product.row(end), 0.0);
      for (const Panel<float>& sum : sums) {
        for (Index i = begin; i < end; ++i) {
          for (Index j = 0; j < x.columns(); ++j) product(i, j) += factor * sum(i, j);
        }
      }
    });
    if (is_wide_ && is_centred_) centre_columns(product);
  }

  bool is_wide_;
  bool is_centred_ = false;
  std::vector<double> means_;
  double squares_ = 0;
  SparseRows b_;
};

/// The first `count` columns, each of unit length and with its largest entry positive.
template <class Number>
Matrix<float> canonical_columns(const Matrix<Number>& vectors, Index count) {
  std::vector<double> squares(count);
  std::vector<double> extremes(count);
  for (Index i = 0; i < vectors.rows(); ++i) {
    for (Index j = 0; j < count; ++j) {
      const double entry = vectors(i, j);
      squares[j] += entry * entry;
      if (std::abs(entry) > std::abs(extremes[j])) extremes[j] = entry;
    }
  }
  std::vector<double> factors(count);
  for (Index j = 0; j < count; ++j)
    factors[j] = squares[j] > 0 ? std::copysign(1 / std::sqrt(squares[j]), extremes[j]) : 0;
  Matrix<float> canonical(vectors.rows(), count);
  for (Index i = 0; i < vectors.rows(); ++i) {
    for (Index j = 0; j < count; ++j) canonical(i, j) = static_cast<float>(vectors(i, j) * factors[j]);
  }
  return canonical;
}

}  // namespace

Matrix<float> right_singular_vectors(SparseRows a, std::span<const double> means, Index count) {
  constexpr int kProducts = 8;
  constexpr double kLostToRounding = 1e-7;  // An eigenvalue this far below the first is within float32's error of 0.
  const Index columns = a.columns;
  const SparseGram gram(std::move(a), means);
  if (gram.trace_bound() == 0) return {columns, 1};
  // The trace is a loose bound, and the iteration takes longer steps under a tight one.
  const double first = leading_eigenpairs(gram.over(gram.trace_bound()), 1, {.max_products = 3}).values[0];
  const double bound = gram.trace_bound() * std::clamp(1.5 * first, kLostToRounding, 1.0);
  const Eigenpairs pairs = leading_eigenpairs(gram.over(bound), count, {.max_products = kProducts});
  const Index rank =
      std::ranges::count_if(pairs.values, [&](double value) { return value > kLostToRounding * pairs.values[0]; });
  const Index kept = std::max<Index>(rank, 1);
  return gram.is_wide() ? canonical_columns(gram.b_times(pairs.vectors), kept) : canonical_columns(pairs.vectors, kept);
}

}  // namespace coterie
