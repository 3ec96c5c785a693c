#include "coterie/distance/terms/points.h"

#include <cmath>

#include "coterie/base/huge_pages.h"
#include "coterie/base/parallel.h"
#include "coterie/distance/terms/kinds.h"

namespace coterie {

Points::Points(const Metric& metric, const Selection& objects, Index spare)
    : size_(objects.size()), incomplete_(size_) {
  std::vector<const Numbers*> sources;
  for (const Metric::Variable& variable : metric.variables) {
    const Column& column = objects.table.columns[variable.column];
    sources.push_back(&column.values);
    if (column.type == ColumnType::interval) sources.push_back(&column.upper);
  }
  coordinates_ = std::ssize(sources) + spare;
  const Index count = (size_ + kTile - 1) / kTile * kTile * coordinates_;
  values_ = aligned_array<double>(count);
  advise_huge_pages(values_.get(), count * sizeof(double));
  parallel_blocks(size_, kTile * (1 + (1024 / coordinates_)), [&](Index begin, Index end) {
    for (Index first = begin; first < end; first += kTile) fill_tile(sources, objects, first);
  });
}

void Points::rescale(const Metric& metric, std::span<const double> factors) {
  for (Index first = 0; first < size_; first += kTile) {
    for (Index f = 0; f < std::ssize(factors); ++f) {
      for (double& x : std::span(at(first) + (f * kTile), kTile)) x = (x - metric.variables[f].lowest) * factors[f];
    }
  }
}

void Points::fill_tile(const std::vector<const Numbers*>& sources, const Selection& objects, Index first) {
  const Index count = std::min(kTile, size_ - first);
  Index rows[kTile];
  for (Index lane = 0; lane < kTile; ++lane) rows[lane] = objects[first + std::min(lane, count - 1)];
  double* lanes = at(first);
  double sums[kTile] = {};
  for (const Numbers* numbers : sources) {
    const Numbers& source = *numbers;
    for (Index lane = 0; lane < kTile; ++lane) {
      lanes[lane] = source[rows[lane]];
      sums[lane] += 0 * lanes[lane];
    }
    lanes += kTile;
  }
  std::fill(lanes, at(first) + (kTile * coordinates_), 0);
  for (Index lane = 0; lane < count; ++lane) incomplete_[first + lane] = std::isnan(sums[lane]) ? 1 : 0;
}

Measure prepare_points(const Pairing& pairing, std::span<const double> factors) {
  const auto points = pairing.packed([&](const Selection& objects) {
    Points packed(pairing.metric, objects, 0);
    packed.rescale(pairing.metric, factors);
    return packed;
  });
  if (points.first->has_missing() || points.second->has_missing()) return {};
  const kernels::Norm norm = pairing.order() == 1 ? kernels::Norm::manhattan : kernels::Norm::euclidean;
  return [points, norm](Index first, Index count, Index end, Panel<double>& out) {
    kernels::point_distances(norm, points.first->against(first, count, *points.second, end, out));
  };
}

Measure prepare_coordinates(const Pairing& pairing, std::vector<kernels::CoordinateTerm> terms) {
  const auto points = pairing.packed([&](const Selection& objects) { return Points(pairing.metric, objects, 0); });
  double total = 0;
  for (const kernels::CoordinateTerm& term : terms) total += term.count;
  // With no weight at all, every distance is undefined.
  const bool may_be_missing = total == 0 || points.first->has_missing() || points.second->has_missing();
  return [points, terms = std::move(terms), total, order = static_cast<int>(pairing.order()), may_be_missing](
             Index first, Index count, Index end, Panel<double>& out) {
    kernels::capped_distances(points.first->against(first, count, *points.second, end, out), terms.data(), total, order,
                              may_be_missing);
  };
}

}  // namespace coterie
