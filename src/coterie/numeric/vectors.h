#pragma once

#include <span>
#include <vector>

#include "coterie/base/matrix.h"

namespace coterie {

// Small dense algebra in float32, for a few rows of a few thousand numbers.

[[nodiscard]] float dot(std::span<const float> a, std::span<const float> b);

/// to += factor * from.
void add_multiple(std::span<float> to, float factor, std::span<const float> from);

/// Subtracts the mean of the numbers that are not NaN, and makes the others 0.
void centre(std::span<float> values);

/// Replaces the numbers that are not NaN by their ranks, from 0. Ties share their mean rank. Returns how many there
/// are.
Index to_ranks(std::span<float> values);

/// Spearman's correlation of two lists without missing values; 0 if either is constant.
[[nodiscard]] double rank_correlation(std::vector<float> a, std::vector<float> b);

/// Scales a vector to this length, unless it is 0, and returns the length that it had.
float normalise(std::span<float> values, float length = 1);

/// Makes the rows orthonormal by modified Gram-Schmidt, and returns the length that each had left.
std::vector<float> orthonormalise(Matrix<float>& rows);

/// A B, in parallel.
[[nodiscard]] Matrix<float> product(const Matrix<float>& a, const Matrix<float>& b);

/// A B': the dot products of the rows, in parallel.
[[nodiscard]] Matrix<float> row_products(const Matrix<float>& a, const Matrix<float>& b);

}  // namespace coterie
