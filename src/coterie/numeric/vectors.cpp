#include "coterie/numeric/vectors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "coterie/base/parallel.h"

namespace coterie {

float dot(std::span<const float> a, std::span<const float> b) {
  // Separate sums let the compiler use vectors without reordering any addition.
  std::array<float, 16> sums{};
  std::size_t i = 0;
  for (; i + sums.size() <= a.size(); i += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += a[i + lane] * b[i + lane];
  }
  for (; i < a.size(); ++i) sums[0] += a[i] * b[i];
  return std::accumulate(sums.begin(), sums.end(), 0.0F);
}

void add_multiple(std::span<float> to, float factor, std::span<const float> from) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] += factor * from[i];
}

void centre(std::span<float> values) {
  double sum = 0;
  Index count = 0;
  for (const float x : values) {
    if (std::isnan(x)) continue;
    sum += x;
    ++count;
  }
  const auto mean = static_cast<float>(sum / static_cast<double>(std::max<Index>(count, 1)));
  for (float& x : values) x = std::isnan(x) ? 0 : x - mean;
}

Index to_ranks(std::span<float> values) {
  std::vector<std::pair<float, int>> sorted;
  sorted.reserve(values.size());
  for (int i = 0; i < std::ssize(values); ++i) {
    if (!std::isnan(values[i])) sorted.emplace_back(values[i], i);
  }
  std::sort(sorted.begin(), sorted.end(), [](auto a, auto b) { return a.first < b.first; });
  const Index count = std::ssize(sorted);
  for (Index first = 0, last = 0; first < count; first = last) {
    while (last < count && sorted[last].first == sorted[first].first) ++last;
    for (Index i = first; i < last; ++i) values[sorted[i].second] = static_cast<float>(first + last - 1) / 2;
  }
  return count;
}

float normalise(std::span<float> values, float length) {
  const float before = std::sqrt(dot(values, values));
  const float factor = before > 0 ? length / before : 0;
  for (float& x : values) x *= factor;
  return before;
}

std::vector<float> orthonormalise(Matrix<float>& rows) {
  std::vector<float> lengths(rows.rows());
  for (Index i = 0; i < rows.rows(); ++i) {
    for (Index j = 0; j < i; ++j) add_multiple(rows.row(i), -dot(rows.row(i), rows.row(j)), rows.row(j));
    lengths[i] = normalise(rows.row(i));
  }
  return lengths;
}

Matrix<float> product(const Matrix<float>& a, const Matrix<float>& b) {
  Matrix<float> result(a.rows(), b.columns());
  parallel_blocks(a.rows(), 8, [&](Index begin, Index end) {
    for (Index j = 0; j < b.rows(); ++j) {
      for (Index i = begin; i < end; ++i) add_multiple(result.row(i), a(i, j), b.row(j));
    }
  });
  return result;
}

Matrix<float> row_products(const Matrix<float>& a, const Matrix<float>& b) {
  Matrix<float> result(a.rows(), b.rows());
  parallel_blocks(b.rows(), 64, [&](Index begin, Index end) {
    for (Index j = begin; j < end; ++j) {
      for (Index i = 0; i < a.rows(); ++i) result(i, j) = dot(a.row(i), b.row(j));
    }
  });
  return result;
}

double rank_correlation(std::vector<float> a, std::vector<float> b) {
  for (std::vector<float>* values : {&a, &b}) {
    to_ranks(*values);
    const double mean = std::accumulate(values->begin(), values->end(), 0.0) / static_cast<double>(values->size());
    for (float& rank : *values) rank -= static_cast<float>(mean);
  }
  const auto product = [](const std::vector<float>& x, const std::vector<float>& y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
  };
  const double scale = std::sqrt(product(a, a) * product(b, b));
  return scale > 0 ? product(a, b) / scale : 0;
}

}  // namespace coterie
