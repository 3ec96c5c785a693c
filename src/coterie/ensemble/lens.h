#pragma once

#include <optional>
#include <span>
#include <vector>

#include "coterie/base/random.h"
#include "coterie/ensemble/objects.h"
#include "coterie/ensemble/random_projection.h"

namespace coterie {

/// How one member sees the features. The steps apply in this order, and an empty one is skipped.
struct Lens {
  std::vector<Index> features;  ///< Those it keeps.

  /// A few objects in the kept features. An object's missing values are imputed from the donor nearest in the
  /// features that it has. Members draw different donors, so an incomplete object gets less confidence.
  Matrix<float> donors;

  /// Where its rate is above 0, a kept feature becomes sign(u) log(1 + |u|), with u = (x - origin) * rate. That is a
  /// logarithm far from the origin, and it is defined for every new value.
  std::vector<float> log_origins;
  std::vector<float> log_rates;

  std::vector<float> scales;   ///< A factor for each kept feature.
  std::vector<float> offsets;  ///< Added after the scales, which there must then be.
  Matrix<float> projection;    ///< A row for each new feature.
  bool unit_length = false;    ///< Whether each object is then scaled to length 1.

  /// If set, it stands for `projection`, which is drawn again whenever it is needed.
  std::optional<RandomProjection> redrawn;

  /// If so, `objects.features` can be used as they are.
  [[nodiscard]] bool is_plain(const Objects& objects) const;

  /// Keeps all the features of these variables.
  void keep_variables(const Objects& objects, std::span<const Index> variables);

  /// Draws donors if the objects have missing values. Call it once the features are chosen.
  void draw_donors(const Objects& objects, Random& random);

  /// The objects in these rows, or in the tiles `begin`..`end`, as the member sees them. Without donors, a missing
  /// value is filled with the feature's mean.
  [[nodiscard]] Tiles of_rows(const Objects& objects, std::span<const Index> rows) const;
  [[nodiscard]] Tiles of_tiles(const Objects& objects, Index begin, Index end) const;
  [[nodiscard]] Tiles of_all(const Objects& objects) const { return of_tiles(objects, 0, objects.features.tiles()); }
};

/// Scales each object to length 1, unless it is 0.
void scale_to_unit_length(Tiles& data);

/// A copy of the first `count` features, or of all if there are no more.
[[nodiscard]] Tiles first_features(const Tiles& data, Index count);

}  // namespace coterie
