#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "coterie/distance/distances.h"
#include "coterie/kernels/distances.h"

namespace coterie {

/// Objects as points in the kernel's tiles: a number, rank or category is one coordinate, and an interval two. The
/// lanes past the last object mean nothing.
class Points {
 public:
  static constexpr Index kTile = kernels::kPointTile;

  /// `spare` coordinates, all 0, follow those of the table.
  Points(const Metric& metric, const Selection& objects, Index spare);

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] Index coordinates() const { return coordinates_; }
  [[nodiscard]] bool is_incomplete(Index i) const { return incomplete_[i] != 0; }
  [[nodiscard]] bool has_missing() const { return std::ranges::count(incomplete_, 1) > 0; }

  /// An object's first coordinate; its others follow at steps of kTile.
  [[nodiscard]] double* at(Index i) const { return values_.get() + (i / kTile * kTile * coordinates_) + (i % kTile); }

  /// Each coordinate is taken from its variable's lowest value, so that a large offset costs no precision.
  void rescale(const Metric& metric, std::span<const double> factors);

  /// The arguments of a Measure, as a kernel takes them.
  [[nodiscard]] kernels::PointBlock against(Index first, Index count, const Points& to, Index end,
                                            Panel<double>& out) const {
    return {at(first), count, to.at(0), (end + kTile - 1) / kTile, coordinates_, out.row(0), out.stride()};
  }

 private:
  void fill_tile(const std::vector<const Numbers*>& sources, const Selection& objects, Index first);

  Index size_;
  Index coordinates_ = 0;
  AlignedArray<double> values_;
  std::vector<char> incomplete_;
};

}  // namespace coterie
