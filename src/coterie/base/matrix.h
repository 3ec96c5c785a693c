#pragma once

#include <span>
#include <utility>
#include <vector>

#include "coterie/base/index.h"

namespace coterie {

/// rows * columns. Throws an InputError if a side is negative or the product overflows.
[[nodiscard]] Index matrix_size(Index rows, Index columns);

/// Throws an InputError unless so many values fill such a matrix.
void check_matrix_size(Index rows, Index columns, Index values);

/// A dense matrix, stored row by row.
template <class T>
class Matrix {
 public:
  Matrix() = default;
  Matrix(Index rows, Index columns, const T& value = T{})
      : rows_(rows), columns_(columns), values_(matrix_size(rows, columns), value) {}
  Matrix(Index rows, Index columns, std::vector<T> values)
      : rows_(rows), columns_(columns), values_(std::move(values)) {
    check_matrix_size(rows, columns, std::ssize(values_));
  }

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index columns() const { return columns_; }
  [[nodiscard]] bool empty() const { return values_.empty(); }

  T& operator()(Index i, Index j) { return values_[(i * columns_) + j]; }
  const T& operator()(Index i, Index j) const { return values_[(i * columns_) + j]; }

  [[nodiscard]] std::span<T> row(Index i) { return values().subspan(i * columns_, columns_); }
  [[nodiscard]] std::span<const T> row(Index i) const { return values().subspan(i * columns_, columns_); }
  [[nodiscard]] std::span<T> values() { return values_; }
  [[nodiscard]] std::span<const T> values() const { return values_; }

  bool operator==(const Matrix&) const = default;

 private:
  Index rows_ = 0;
  Index columns_ = 0;
  std::vector<T> values_;
};

}  // namespace coterie
