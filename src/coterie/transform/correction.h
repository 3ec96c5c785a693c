#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coterie/transform/covariates.h"
#include "coterie/transform/preprocess.h"
#include "coterie/transform/size_factors.h"

namespace coterie {

/// The preprocessing of one view, or of a whole table that has none. The steps run in this order: normalization, the
/// logarithm, adjustment, and then the rest of `preprocess`.
struct CorrectionOptions {
  std::string view;  ///< Empty for the whole table.
  std::optional<SizeFactors::Kind> normalize;
  bool may_be_raw_counts = true;    ///< False if the user has said that they need no normalization.
  std::vector<std::string> adjust;  ///< Annotations, or features, which are then not clustered.
  PreprocessOptions preprocess;
};

/// Removes what is technical from a table's numeric features: the depth of counts, batches and covariates. Each row's
/// outcome depends on that row alone.
struct Correction {
  struct Feature {
    Index column = 0;
    std::vector<double> effects;  ///< One for each term of the covariates, if it is numeric.
  };

  /// The steps for one view.
  struct Part {
    std::optional<SizeFactors> size_factors;
    bool log = false;
    std::vector<Covariate> covariates;
    std::vector<Feature> features;
  };

  std::vector<Column> inputs;  ///< The columns that it takes, without cells.
  std::vector<Part> parts;

  /// Normalization also leaves out the features that are hardly expressed. Centring and selection are left to
  /// `fit_corrected`.
  [[nodiscard]] static Correction fit(const Table& table, std::span<const CorrectionOptions> views, Remarks& remarks);

  /// The features of the parts, one part after another. The table's first columns are the fitted ones, and the
  /// covariates are found by name.
  [[nodiscard]] Table apply(const Table& table) const;

  /// The same steps, whose `inputs` are only the columns that they need, followed by the covariates.
  [[nodiscard]] Correction with_needed_inputs() const;

  /// Sets the flag of each input that is normalized or logged, and so cannot be negative.
  void mark_counts(std::vector<bool>& flags) const;

  /// Whether this, as read from a file, can be applied and gives columns of these types.
  [[nodiscard]] bool gives(const std::vector<Column>& columns) const;
};

/// A correction, followed by the centring and the selection of features within each view.
[[nodiscard]] Preprocessing fit_corrected(const Table& table, std::span<const CorrectionOptions> views,
                                          Remarks& remarks);

}  // namespace coterie
