#include "coterie/numeric/cholesky.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace coterie {

double invert_cholesky(std::span<double> triangle, Index d, double min_pivot) {
  std::vector<double> factor(d);
  double log_determinant = 0;
  for (Index i = 0; i < d; ++i) {
    // With the rows above already inverted, row i of the factor is their product with row i of the covariance.
    double* row = &triangle[in_triangle(i, 0)];
    double pivot = row[i];
    for (Index j = 0; j < i; ++j) {
      factor[j] = std::transform_reduce(row, row + j + 1, &triangle[in_triangle(j, 0)], 0.0);
      pivot -= factor[j] * factor[j];
    }
    const double scale = 1 / std::sqrt(std::max(pivot, min_pivot));
    std::fill_n(row, i, 0.0);
    for (Index j = 0; j < i; ++j) {
      const double weight = scale * factor[j];
      for (Index m = 0; m <= j; ++m) row[m] -= weight * triangle[in_triangle(j, m)];
    }
    row[i] = scale;
    log_determinant += std::log(scale);
  }
  return log_determinant;
}

}  // namespace coterie
