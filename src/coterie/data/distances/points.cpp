// Distances between objects as points: a number or rank is one coordinate, and an interval two.
//
// The Pearson, Spearman and cosine distances are 1 - r. For unit vectors that is half the squared Euclidean
// distance, so they share its kernel. An object with no direction gets an axis of its own, which puts it at 1 from
// every ordinary object. A pair with missing values is measured on the coordinates that both have.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/data/distances/kinds.h"
#include "coterie/kernels/distances.h"

namespace coterie {
namespace {

using kernels::Norm;
constexpr Index kTile = kernels::kPointTile;

/// Objects in the kernel's tiles. The lanes past the last object mean nothing.
class Points {
 public:
  /// `spare` coordinates, all 0, follow those of the table.
  Points(const Metric& metric, const Selection& objects, Index spare) : size_(objects.size()), incomplete_(size_) {
    std::vector<const Numbers*> sources;
    for (const Metric::Variable& variable : metric.variables) {
      const Column& column = objects.table.columns[variable.column];
      sources.push_back(&column.values);
      if (column.type == ColumnType::interval) sources.push_back(&column.upper);
    }
    coordinates_ = std::ssize(sources) + spare;
    values_ = aligned_array<double>((size_ + kTile - 1) / kTile * kTile * coordinates_);
    parallel_blocks(size_, kTile * (1 + (1024 / coordinates_)), [&](Index begin, Index end) {
      for (Index first = begin; first < end; first += kTile) fill_tile(sources, objects, first);
    });
  }

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] Index coordinates() const { return coordinates_; }
  [[nodiscard]] bool is_incomplete(Index i) const { return incomplete_[i] != 0; }
  [[nodiscard]] bool has_missing() const { return std::ranges::count(incomplete_, 1) > 0; }

  /// An object's first coordinate; its others follow at steps of kTile.
  [[nodiscard]] double* at(Index i) const { return values_.get() + (i / kTile * kTile * coordinates_) + (i % kTile); }

  /// Each coordinate is taken from its variable's lowest value, so that a large offset costs no precision.
  void rescale(const Metric& metric, std::span<const double> factors) {
    for (Index first = 0; first < size_; first += kTile) {
      for (Index f = 0; f < std::ssize(factors); ++f) {
        for (double& x : std::span(at(first) + (f * kTile), kTile)) x = (x - metric.variables[f].lowest) * factors[f];
      }
    }
  }

  void measure(Norm norm, Index first, Index count, const Points& to, Index end, Panel<double>& out) const {
    const Index tiles = (end + kTile - 1) / kTile;
    kernels::point_distances(
        norm, kernels::PointBlock{at(first), count, to.at(0), tiles, coordinates_, out.row(0), out.stride()});
  }

 private:
  void fill_tile(const std::vector<const Numbers*>& sources, const Selection& objects, Index first) {
    const Index count = std::min(kTile, size_ - first);
    double* lanes = at(first);
    double sums[kTile] = {};
    for (const Numbers* numbers : sources) {
      const Numbers& source = *numbers;
      for (Index lane = 0; lane < count; ++lane) lanes[lane] = source[objects[first + lane]];
      std::fill(lanes + count, lanes + kTile, 0);
      for (Index lane = 0; lane < kTile; ++lane) sums[lane] += 0 * lanes[lane];
      lanes += kTile;
    }
    std::fill(lanes, at(first) + (kTile * coordinates_), 0);
    for (Index lane = 0; lane < count; ++lane) incomplete_[first + lane] = std::isnan(sums[lane]) ? 1 : 0;
  }

  Index size_;
  Index coordinates_ = 0;
  AlignedArray<double> values_;
  std::vector<char> incomplete_;
};

/// The positions of the values that are not missing, by rising value.
std::vector<Index> rising_order(std::span<const double> values) {
  std::vector<Index> order = iota(std::ssize(values));
  std::erase_if(order, [&](Index j) { return std::isnan(values[j]); });
  std::ranges::sort(order, [&](Index a, Index b) { return values[a] < values[b]; });
  return order;
}

/// Replaces the values at these positions, which are in rising order, by their ranks. Ties share the mean rank.
void to_ranks(std::span<double> values, const std::vector<Index>& order) {
  for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
    while (end < order.size() && values[order[end]] == values[order[begin]]) ++end;
    for (std::size_t i = begin; i < end; ++i) values[order[i]] = static_cast<double>(begin + end) / 2;
  }
}

/// Makes unit vectors of `Width` interleaved objects. The coordinate after their `size` is the axis of the flat.
template <Index Width>
void to_unit_length(double* values, Index size, bool centred) {
  // Means are taken from the first value, so that a constant object becomes exactly 0.
  double origins[Width] = {};
  double means[Width] = {};
  double factors[Width] = {};
  const auto for_all = [&](auto use) {
    for (Index f = 0; f < size; ++f) {
      for (Index lane = 0; lane < Width; ++lane) use(values[(f * Width) + lane], lane);
    }
  };
  if (centred) {
    std::copy_n(values, Width, origins);
    for_all([&](double& x, Index lane) { means[lane] += x -= origins[lane]; });
    for (double& mean : means) mean /= static_cast<double>(size);
  }
  for_all([&](double& x, Index lane) { x -= means[lane], factors[lane] += x * x; });
  for (Index lane = 0; lane < Width; ++lane) {
    values[(size * Width) + lane] = factors[lane] == 0 ? 1 : 0;
    factors[lane] = factors[lane] == 0 ? 0 : 1 / std::sqrt(factors[lane]);
  }
  for_all([&](double& x, Index lane) { x *= factors[lane]; });
}

/// Objects as unit vectors and, if some pair has missing values, also as they are.
struct Directions {
  Points points;
  Matrix<double> raw;
  std::vector<std::vector<Index>> orders;  ///< Of each raw row, if ranks are needed.

  Directions(const DistanceKind& kind, Points given, bool keep_raw) : points(std::move(given)) {
    const Index size = points.coordinates() - 1;
    const bool ranked = kind.has(DistanceKind::kRanked);
    if (keep_raw) raw = Matrix<double>(points.size(), size), orders.resize(points.size());
    parallel_blocks(points.size(), kTile, [&](Index begin, Index end) {
      std::vector<double> values(size);
      for (Index i = begin; i < end && (ranked || keep_raw); ++i) {
        for (Index f = 0; f < size; ++f) values[f] = points.at(i)[f * kTile];
        if (keep_raw) std::ranges::copy(values, raw.row(i).begin());
        if (!ranked) continue;
        std::vector<Index> order = rising_order(values);
        to_ranks(values, order);
        for (Index f = 0; f < size; ++f) points.at(i)[f * kTile] = values[f];
        if (keep_raw) orders[i] = std::move(order);
      }
      to_unit_length<kTile>(points.at(begin), size, kind.has(DistanceKind::kCentred));
    });
  }

  /// Object i as a unit vector on the coordinates that `other` has too; empty if there is none.
  void restrict(const DistanceKind& kind, Index i, std::span<const double> other, std::vector<double>& unit) const {
    unit.assign(raw.row(i).begin(), raw.row(i).end());
    std::vector<Index> order = orders[i];
    std::erase_if(order, [&](Index f) { return std::isnan(other[f]); });
    to_ranks(unit, order);
    Index shared = 0;
    for (Index f = 0; f < raw.columns(); ++f) {
      unit[shared] = unit[f];
      shared += std::isnan(unit[f]) || std::isnan(other[f]) ? 0 : 1;
    }
    unit.resize(shared == 0 ? 0 : shared + 1);
    if (shared > 0) to_unit_length<1>(unit.data(), shared, kind.has(DistanceKind::kCentred));
  }
};

void measure_incomplete(const DistanceKind& kind, const Directions& from, Index i, const Directions& to,
                        std::span<double> row) {
  std::vector<double> own;
  std::vector<double> other;
  const auto half_square = [](double a, double b) { return (a - b) * (a - b) / 2; };
  for (Index j = 0; j < std::ssize(row); ++j) {
    if (!from.points.is_incomplete(i) && !to.points.is_incomplete(j)) continue;
    from.restrict(kind, i, to.raw.row(j), own);
    to.restrict(kind, j, from.raw.row(i), other);
    row[j] = own.empty() ? std::nan("")
                         : std::transform_reduce(own.begin(), own.end(), other.begin(), 0.0, std::plus(), half_square);
  }
}

}  // namespace

Measure prepare_points(const Pairing& pairing, std::span<const double> factors) {
  const auto points = pairing.packed([&](const Selection& objects) {
    Points packed(pairing.metric, objects, 0);
    packed.rescale(pairing.metric, factors);
    return packed;
  });
  if (points.first->has_missing() || points.second->has_missing()) return {};
  const Norm norm = pairing.order() == 1 ? Norm::manhattan : Norm::euclidean;
  return [points, norm](Index first, Index count, Index end, Panel<double>& out) {
    points.first->measure(norm, first, count, *points.second, end, out);
  };
}

Measure prepare_angles(const Pairing& pairing) {
  const DistanceKind& kind = pairing.kind;
  Points targets(pairing.metric, pairing.to, 1);
  std::optional<Points> sources;
  if (!pairing.is_within()) sources.emplace(pairing.metric, pairing.from, 1);
  const bool any_missing = targets.has_missing() || (sources && sources->has_missing());
  const auto to = std::make_shared<const Directions>(kind, std::move(targets), any_missing);
  const auto from = sources ? std::make_shared<const Directions>(kind, std::move(*sources), any_missing) : to;
  return [&kind, from, to, any_missing](Index first, Index count, Index end, Panel<double>& out) {
    from->points.measure(Norm::half_squared, first, count, to->points, end, out);
    for (Index i = 0; i < count && any_missing; ++i) {
      measure_incomplete(kind, *from, first + i, *to, std::span(out.row(i), end));
    }
  };
}

}  // namespace coterie
