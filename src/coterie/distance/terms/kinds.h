#pragma once

// The table of distances, and what the files that compute them share.

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "coterie/distance/distances.h"
#include "coterie/kernels/distances.h"

namespace coterie {

struct DistanceKind;

/// The distances wanted: from each of some objects to each of some others.
struct Pairing {
  const DistanceKind& kind;
  const Metric& metric;
  Selection from;
  Selection to;

  [[nodiscard]] bool is_within() const {
    return &from.table == &to.table && from.rows.data() == to.rows.data() && from.size() == to.size();
  }
  [[nodiscard]] double order() const;

  /// `pack(to)`, and `pack(from)` unless that is the same; the one for `from` comes first.
  template <class Pack>
  [[nodiscard]] auto packed(Pack pack) const {
    auto targets = std::make_shared<const decltype(pack(to))>(pack(to));
    return std::pair(is_within() ? targets : std::make_shared<const decltype(pack(to))>(pack(from)), targets);
  }
};

struct DistanceKind {
  enum Trait : std::uint16_t {
    kGamma = 1U << 0U,       ///< Takes γ.
    kSimilarity = 1U << 1U,  ///< Its term is one minus the chosen similarity.
    kWeights = 1U << 2U,     ///< Takes weights for the variables.
    kByRange = 1U << 3U,     ///< Each term is divided by R.
    kMean = 1U << 4U,        ///< The powers of the terms are averaged, not added.
    kGower = 1U << 5U,       ///< Categories differ by 1, and a pair that shares no variable gets the mean distance.
    kByJoin = 1U << 6U,      ///< A potential is divided by that of the join.
    kCentred = 1U << 7U,     ///< A correlation: each object's mean is subtracted.
    kRanked = 1U << 8U,      ///< Each object's values are replaced by their ranks.
  };

  std::string_view name;
  Measure (*prepare)(const Pairing& pairing);
  kernels::Term term = kernels::Term::difference;
  double order = 1;  ///< 0 if the user chooses it.
  unsigned traits = 0;

  [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
};

[[nodiscard]] const DistanceKind& distance_kind(std::string_view name);
[[nodiscard]] kernels::Term term_of(const Pairing& pairing);

/// Whether the column's cells are numbers, ranks or intervals; and whether they are categories or plain sets.
[[nodiscard]] bool has_bounds(const Column& column);
[[nodiscard]] bool is_category_or_set(const Column& column);

// The families of distances. Each has a file that documents it.
[[nodiscard]] Measure prepare_sums(const Pairing& pairing);
[[nodiscard]] Measure prepare_angles(const Pairing& pairing);
[[nodiscard]] Measure prepare_potentials(const Pairing& pairing);

/// A faster form of a sum of order 1 or 2 over plain coordinates. `factors`, if given, has one for each variable,
/// all of them numbers or ranks. Empty if a cell is missing.
[[nodiscard]] Measure prepare_points(const Pairing& pairing, std::span<const double> factors);

/// A term for each variable if the distance is a sum of order 1 or 2 over numbers, ranks and Gower's categories.
/// Otherwise empty.
[[nodiscard]] std::vector<kernels::CoordinateTerm> coordinate_terms(const Pairing& pairing);

/// The sum of such terms. Cells may be missing.
[[nodiscard]] Measure prepare_coordinates(const Pairing& pairing, std::vector<kernels::CoordinateTerm> terms);

}  // namespace coterie
