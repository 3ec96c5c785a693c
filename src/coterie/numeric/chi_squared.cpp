#include "coterie/numeric/chi_squared.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace coterie {

// With y = statistic / 2, the tail is the regularised gamma function Q(degrees / 2, y), and
//
//   Q(a + 1, y) = Q(a, y) + exp(-y) y^a / Γ(a + 1),   Q(0, y) = 0,   Q(1/2, y) = erfc(√y).
//
// Every term is positive, so nothing cancels. Terms are carried as logarithms, since exp(-y) alone may underflow.
double chi_squared_tail(double statistic, Index degrees_of_freedom) {
  if (std::isnan(statistic)) return statistic;
  if (degrees_of_freedom < 1 || statistic <= 0) return 1;
  if (std::isinf(statistic)) return 0;
  const double y = statistic / 2;
  const bool is_odd = degrees_of_freedom % 2 == 1;
  double tail = is_odd ? std::erfc(std::sqrt(y)) : 0;
  double log_term = is_odd ? std::log(2 * std::sqrt(y / std::numbers::pi)) - y : -y;
  for (Index degrees = degrees_of_freedom % 2; degrees < degrees_of_freedom; degrees += 2) {
    tail += std::exp(log_term);
    log_term += std::log(statistic / static_cast<double>(degrees + 2));
  }
  return std::min(tail, 1.0);
}

}  // namespace coterie
