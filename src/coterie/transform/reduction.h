#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coterie/data/table.h"
#include "coterie/transform/features.h"
#include "coterie/transform/row_normalization.h"

namespace coterie {

/// 50, or 100 for latent semantic analysis.
[[nodiscard]] int usual_components(Normalization normalization);

struct ReductionOptions {
  std::optional<int> components;               ///< At most so many; by default the usual number.
  std::optional<Normalization> normalization;  ///< By default chosen from the values and their density.
  bool log = false;                            ///< x becomes log2(1 + x), before the normalization.
  bool center = false;                         ///< Centre even for latent semantic analysis.
  int top_features = 0;                        ///< Use only so many features, those of largest variance; 0 uses all.
  Scale scale = Scale::none;                   ///< Of the normalized features. The components are never rescaled.
};

/// Replaces a table's numeric or sparse features by their leading components. Sparse features are never made dense.
///
/// A row goes through the logarithm and the normalization, is multiplied by `weights`, has `means` taken off and is
/// projected on the `loadings`. A missing value counts as its feature's mean.
struct Reduction {
  std::vector<Column> columns;  ///< The features that it takes, without cells.
  bool log = false;
  Normalization normalization = Normalization::none;
  double total = 0;             ///< For `counts`: what each row is scaled to.
  std::vector<double> idf;      ///< For `tf_idf`: the inverse document frequencies.
  std::vector<double> weights;  ///< The scaling of each feature; 0 for one that is not used.
  std::vector<double> means;    ///< Of the weighted features; all 0 if the SVD is uncentred.
  Matrix<float> loadings;       ///< Features by components.

  /// A very large table is fitted on a sample of its rows. A note says what was done.
  [[nodiscard]] static Reduction fit(const Table& table, const ReductionOptions& options, Remarks& remarks);

  [[nodiscard]] int components() const { return static_cast<int>(loadings.columns()); }

  /// The components of a table whose features, sparse or not, are the fitted ones in their order. Each row's depend on
  /// that row alone.
  [[nodiscard]] Table apply(const Table& table) const;

  /// Whether this, as read from a file, can be applied.
  [[nodiscard]] bool is_consistent() const;
};

}  // namespace coterie
