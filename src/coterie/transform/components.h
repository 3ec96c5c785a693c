#pragma once

#include <memory>
#include <tuple>

#include "coterie/base/citation.h"
#include "coterie/data/table.h"
#include "coterie/transform/depth.h"
#include "coterie/transform/features.h"

namespace coterie {

/// Replaces numeric or sparse features by their leading components. Sparse features are never made dense.
///
/// A row is multiplied by `weights`, has `means` taken off and is projected on the `loadings`. A missing value counts
/// as its feature's mean, and a row without any value has no components.
struct Components {
  int count = 0;              ///< A table of low rank has fewer than were asked for.
  Scale scale = Scale::none;  ///< Of the features. The components are never rescaled.
  bool is_centred = true;
  bool is_latent = false;  ///< For latent semantic analysis, each row's components are scaled to unit length.

  /// Whether a sparse row of only zeros has no value. It has nothing to normalize, or it is absent from its view.
  bool skips_empty_rows = false;

  std::vector<double> weights;                    ///< The scaling of each feature.
  std::vector<double> means;                      ///< Of the weighted features; all 0 if they are not centred.
  std::shared_ptr<const Matrix<float>> loadings;  ///< Features by components.

  /// For normalized counts. Depth moves a cell along a curve, which is taken off. It also sets the cell's noise, and so
  /// its distance from the centre, so its components are then scaled to unit length.
  bool removes_depth = false;
  DepthCurve depth;

  [[nodiscard]] bool has_unit_length() const { return is_latent || removes_depth; }

  /// Sparse features are a sample by `rows_to_fit_components` already.
  void fit(Table features, Remarks& remarks);
  void apply(Table& features) const;
  [[nodiscard]] bool accepts(const Table& features) const;
  [[nodiscard]] std::string describe(Bibliography& bibliography) const;
  auto fields() {
    return std::tie(count, scale, is_centred, is_latent, skips_empty_rows, weights, means, loadings, removes_depth,
                    depth);
  }
};

/// All the rows or, of a very large table, a sample.
[[nodiscard]] std::vector<Index> rows_to_fit_components(const Table& features);

/// The same, with a note of any sample. Throws InputError if so many components would exceed the memory budget.
[[nodiscard]] std::vector<Index> rows_to_fit_components(const Table& features, int components, Remarks& remarks);

}  // namespace coterie
