// The Pearson, Spearman and cosine distances: 1 - r, where r is the dot product of two unit vectors. An object with no
// direction gets an axis of its own, which puts it at 1 from every ordinary object. A pair with missing values is
// measured on the coordinates that both have.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/distance/terms/kinds.h"
#include "coterie/distance/terms/points.h"

namespace coterie {
namespace {

constexpr Index kTile = Points::kTile;

/// Below this distance, 1 - r has lost too many digits. Half the squared difference is the same, and loses none.
constexpr double kCancelled = 1e-6;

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

/// The mean of the values that are not missing, taken from the first so that a constant object keeps its value.
double mean_of_present(std::span<const double> values) {
  double origin = std::nan("");
  double sum = 0;
  double count = 0;
  for (const double x : values) {
    if (std::isnan(x)) continue;
    if (count++ == 0) origin = x;
    sum += x - origin;
  }
  return count > 0 ? origin + (sum / count) : 0;
}

/// What is left of a unit vector when some coordinates are dropped.
struct Remainder {
  double sum = 0;  ///< Right only for a centred vector.
  double squares = 1;
};

/// Objects as unit vectors, with 0 for a missing coordinate, and also as they are if some pair has missing values.
struct Directions {
  Points points;
  Matrix<double> raw;
  std::vector<std::vector<std::int32_t>> missing;  ///< The coordinates that each raw row lacks.
  std::vector<std::vector<Index>> orders;          ///< Of each raw row, if ranks are needed.

  Directions(const DistanceKind& kind, Points given, bool keep_raw) : points(std::move(given)) {
    const Index size = points.coordinates() - 1;
    const bool ranked = kind.has(DistanceKind::kRanked);
    const bool centred = kind.has(DistanceKind::kCentred);
    if (keep_raw) {
      raw = Matrix<double>(points.size(), size);
      missing.resize(points.size());
      orders.resize(points.size());
    }
    parallel_blocks(points.size(), kTile, [&](Index begin, Index end) {
      std::vector<double> values(size);
      for (Index i = begin; i < end && (ranked || keep_raw); ++i) {
        for (Index f = 0; f < size; ++f) values[f] = points.at(i)[f * kTile];
        if (keep_raw) std::ranges::copy(values, raw.row(i).begin());
        if (ranked) {
          std::vector<Index> order = rising_order(values);
          to_ranks(values, order);
          for (Index f = 0; f < size; ++f) points.at(i)[f * kTile] = values[f];
          if (keep_raw) orders[i] = std::move(order);
        }
        if (points.is_incomplete(i)) fill_missing(i, values, centred ? mean_of_present(values) : 0);
      }
      to_unit_length<kTile>(points.at(begin), size, centred);
    });
  }

  void fill_missing(Index i, std::span<const double> values, double neutral) {
    for (std::int32_t f = 0; f < std::ssize(values); ++f) {
      if (!std::isnan(values[f])) continue;
      missing[i].push_back(f);
      points.at(i)[f * kTile] = neutral;
    }
  }

  [[nodiscard]] bool is_flat(Index i) const { return points.at(i)[(points.coordinates() - 1) * kTile] != 0; }

  [[nodiscard]] Remainder without(Index i, std::span<const std::int32_t> dropped) const {
    const double* unit = points.at(i);
    Remainder rest;
    for (const Index f : dropped) {
      rest.sum -= unit[f * kTile];
      rest.squares -= unit[f * kTile] * unit[f * kTile];
    }
    return rest;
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

class Angles {
 public:
  explicit Angles(const Pairing& pairing) : kind_(pairing.kind) {
    Points targets(pairing.metric, pairing.to, 1);
    std::optional<Points> sources;
    if (!pairing.is_within()) sources.emplace(pairing.metric, pairing.from, 1);
    any_missing_ = targets.has_missing() || (sources && sources->has_missing());
    to_ = std::make_shared<const Directions>(kind_, std::move(targets), any_missing_);
    from_ = sources ? std::make_shared<const Directions>(kind_, std::move(*sources), any_missing_) : to_;
  }

  void operator()(Index first, Index count, Index end, Panel<double>& out) const {
    constexpr Index kMinCoordinatesForProducts = 64;
    const kernels::PointBlock block = from_->points.against(first, count, to_->points, end, out);
    if (block.coordinates < kMinCoordinatesForProducts) {
      kernels::point_distances(kernels::Norm::half_squared, block);
    } else {
      kernels::point_products(block);
      for (Index tile = 0; tile < end; tile += kTile)
        from_products(first, count, tile, std::min(end, tile + kTile), out);
    }
    if (any_missing_) measure_incomplete(first, count, end, out);
  }

 private:
  /// Turns the products with one tile of targets into distances.
  void from_products(Index first, Index count, Index begin, Index end, Panel<double>& out) const {
    for (Index i = 0; i < count; ++i) {
      bool any_cancelled = false;
      for (Index j = begin; j < end; ++j) {
        out(i, j) = std::min(2.0, 1 - out(i, j));
        any_cancelled = any_cancelled || (out(i, j) < kCancelled && !(from_ == to_ && first + i == j));
      }
      if (!any_cancelled) continue;
      double exact[kTile];
      kernels::point_distances(kernels::Norm::half_squared,
                               kernels::PointBlock{from_->points.at(first + i), 1, to_->points.at(begin), 1,
                                                   to_->points.coordinates(), exact, kTile});
      for (Index j = begin; j < end; ++j) out(i, j) = out(i, j) < kCancelled ? exact[j - begin] : out(i, j);
    }
  }

  void measure_incomplete(Index first, Index count, Index end, Panel<double>& out) const {
    std::vector<double> own;
    std::vector<double> other;
    const auto half_square = [](double a, double b) { return (a - b) * (a - b) / 2; };
    for (Index i = first; i < first + count; ++i) {
      for (Index j = 0; j < end; ++j) {
        if (!from_->points.is_incomplete(i) && !to_->points.is_incomplete(j)) continue;
        double& distance = out(i - first, j);
        if (correct_for_missing(i, j, distance)) continue;
        from_->restrict(kind_, i, to_->raw.row(j), own);
        to_->restrict(kind_, j, from_->raw.row(i), other);
        distance = own.empty()
                       ? std::nan("")
                       : std::transform_reduce(own.begin(), own.end(), other.begin(), 0.0, std::plus(), half_square);
      }
    }
  }

  /// The zeros have kept the missing coordinates out of the dot product already. So only the two means and lengths need
  /// correcting, at a cost in proportion to the missing values. Returns false where that would lose digits, and for
  /// ranks, which must be taken anew.
  bool correct_for_missing(Index i, Index j, double& distance) const {
    constexpr Index kMinShared = 4;
    constexpr double kMinVariance = 1e-2;
    if (kind_.has(DistanceKind::kRanked) || from_->is_flat(i) || to_->is_flat(j)) return false;
    Index shared = from_->raw.columns() - std::ssize(from_->missing[i]);
    for (const Index f : to_->missing[j]) shared -= std::isnan(from_->raw(i, f)) ? 0 : 1;
    if (shared < kMinShared) return false;
    const Remainder x = from_->without(i, to_->missing[j]);
    const Remainder y = to_->without(j, from_->missing[i]);
    const double share = kind_.has(DistanceKind::kCentred) ? 1 / static_cast<double>(shared) : 0;
    const double x_variance = x.squares - (x.sum * x.sum * share);
    const double y_variance = y.squares - (y.sum * y.sum * share);
    if (std::min(x_variance, y_variance) < kMinVariance) return false;
    distance = std::min(2.0, 1 - ((1 - distance - (x.sum * y.sum * share)) / std::sqrt(x_variance * y_variance)));
    return distance >= kCancelled;
  }

  const DistanceKind& kind_;
  bool any_missing_ = false;
  std::shared_ptr<const Directions> from_;
  std::shared_ptr<const Directions> to_;
};

}  // namespace

Measure prepare_angles(const Pairing& pairing) { return Angles(pairing); }

}  // namespace coterie
