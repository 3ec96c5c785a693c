#include "coterie/outliers/off_topic.h"

#include <algorithm>
#include <cmath>

namespace coterie {
namespace {

bool is_unit_embedding(const Table& table) {
  constexpr Index kMinCoordinates = 32;
  constexpr Index kRowsLookedAt = 100;
  const auto is_number = [](const Column& column) { return column.type == ColumnType::numeric; };
  if (std::ssize(table.columns) < kMinCoordinates || !std::ranges::all_of(table.columns, is_number)) return false;
  for (Index i = 0; i < std::min(table.rows(), kRowsLookedAt); ++i) {
    double square = 0;
    for (const Column& column : table.columns) square += column.values[i] * column.values[i];
    if (!(std::abs(square - 1) < 0.02)) return false;
  }
  return true;
}

/// The mean squared distance between two of the points.
double mean_square_between(const Matrix<float>& points) {
  const auto n = static_cast<double>(points.rows());
  std::vector<double> means(points.columns());
  double squares = 0;
  for (Index i = 0; i < points.rows(); ++i) {
    for (Index f = 0; f < points.columns(); ++f) {
      means[f] += points(i, f) / n;
      squares += points(i, f) * points(i, f) / n;
    }
  }
  for (const double mean : means) squares -= mean * mean;
  return 2 * squares;
}

}  // namespace

void limit_to_topics(OutlierDetector& detector, const Table& table) {
  constexpr double kWayToUnrelated = 0.4;
  constexpr double kMinContrast = 0.25;  // With less, the typical text has no topic either.
  OutlierLimits& limits = detector.limits;
  if (limits.neighbours == 0 || !is_unit_embedding(table)) return;
  const double typical = std::pow(std::ranges::min(limits.spacings), 2);  // No spacing is below their median.
  const double unrelated = mean_square_between(detector.references);
  if (typical > (1 - kMinContrast) * unrelated) return;
  const double limit = std::sqrt(std::lerp(typical, unrelated, kWayToUnrelated));
  limits.max_isolation = limits.max_isolation > 0 ? std::min(limits.max_isolation, limit) : limit;
}

}  // namespace coterie
