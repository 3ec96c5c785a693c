#pragma once

#include <memory>
#include <span>
#include <vector>

#include "coterie/distance/distances.h"
#include "coterie/ensemble/member.h"

namespace coterie {

/// Objects with one or more distances among them, measured or ready-made. A list of rows that is empty stands
/// for all of them. The proximities' factors are not applied here.
struct MetricSpace {
  Table table;  ///< Scaled.

  std::shared_ptr<const std::vector<Proximity>> proximities;

  [[nodiscard]] Index size() const { return table.rows(); }
  [[nodiscard]] Index distances() const { return std::ssize(*proximities); }

  /// One of the proximities alone, cut down to these variables if it is measured and any are given.
  [[nodiscard]] std::shared_ptr<const std::vector<Proximity>> only(Index distance,
                                                                   std::span<const Index> variables) const;

  [[nodiscard]] std::shared_ptr<const Matrix<double>> among(const Proximity& proximity,
                                                            std::span<const Index> rows) const;

  /// For every object, the position of the nearest among these rows.
  [[nodiscard]] std::vector<Index> nearest(const Proximity& proximity, std::span<const Index> rows) const;
};

/// The labels that a fitted member on distances gives to `objects`. Its exemplars are rows of `fitted`. Both
/// tables are scaled, and have the same columns and levels. If its proximities are ready-made, the objects can only
/// be those that it was fitted to.
[[nodiscard]] std::vector<Label> label_by_distances(const Member& member, const Table& fitted, const Table& objects);

}  // namespace coterie
