#pragma once

#include <cstdint>

#include "coterie/ensemble/view.h"
#include "coterie/methods/auto/trial_sample.h"

namespace coterie {

/// How a view of the preset `auto` transforms and weighs the variables.
enum class Scaling : std::uint8_t {
  given,            ///< As the user scaled them.
  standard,         ///< Skewed features are logged, and every variable gets a variance of 1.
  own_units,        ///< The table's own units, as far as the features' spreads are alike.
  range,            ///< Every variable gets a range of 1.
  whitened,         ///< The leading principal components of `standard`, each with a variance of 1.
  cosine,           ///< `own_units`, with each row scaled to length 1.
  standard_cosine,  ///< `standard`, with each row scaled to length 1.
  correlation,      ///< As `cosine`, but the features are not centred, so that distances follow rows' correlations.
  most_variable,    ///< `cosine` on the fifth of the variables that vary most.
  very_variable,    ///< The same on a twentieth.
  measurements,     ///< `standard` without the categories.
};

/// With fewer variables, the direction of a row says too little.
inline constexpr Index kMinVariablesForAngles = 5;

/// Those that make sense for this table.
[[nodiscard]] std::vector<Scaling> suitable_scalings(const TrialSample& sample);

/// A view of these variables, with its features as they are.
[[nodiscard]] View scaled_view(const TrialSample& sample, Scaling scaling, std::vector<FeatureSpan> variables,
                               Random& random);

/// Whether the scaling leaves only the directions of the rows.
[[nodiscard]] bool has_unit_rows(Scaling scaling);

/// A view that ends in its leading principal components, and the sample as it shows it.
class PrincipalView {
 public:
  static constexpr Index kMaxComponents = 50;

  PrincipalView(const TrialSample& sample, Scaling scaling, std::vector<FeatureSpan> variables, Random random);

  [[nodiscard]] Index components() const { return rows_.features(); }

  /// The view, the sample and the jittered sample, cut to the first `count` components.
  [[nodiscard]] View view(Index count) const;
  [[nodiscard]] Tiles rows(Index count) const { return leading(rows_, count); }
  [[nodiscard]] Tiles jittered(Index count) const {
    return leading(jittered_.objects() > 0 ? jittered_ : rows_, count);
  }

 private:
  [[nodiscard]] Tiles leading(const Tiles& data, Index count) const;

  View view_;
  Tiles rows_;  ///< Before they are scaled to length 1.
  Tiles jittered_;
};

}  // namespace coterie
