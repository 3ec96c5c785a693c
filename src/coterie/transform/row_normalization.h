#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "coterie/base/sparse_rows.h"

namespace coterie {

/// What is done to each row before the truncated SVD. The numbers are stored in models.
enum class Normalization : std::uint8_t {
  none,    ///< Nothing; then principal components.
  counts,  ///< Scaled to the median total, then log(1 + x); then principal components. scanpy's treatment of cells.
  tf_idf,  ///< Weighted by inverse document frequency, then as `unit`.
  unit,    ///< Scaled to unit length; then an uncentred SVD whose scores are scaled to unit length. Latent semantic
           ///< analysis.
};

[[nodiscard]] constexpr bool is_latent_semantic(Normalization normalization) {
  return normalization == Normalization::tf_idf || normalization == Normalization::unit;
}

/// As users write them, in the order of the enumeration.
[[nodiscard]] std::vector<std::string> normalization_names();

/// Whole numbers are counts, of words if very sparse. Other numbers have been normalized already: by TF-IDF if they are
/// very sparse or their rows have unit length.
[[nodiscard]] Normalization usual_normalization(SparseRows& sample);

/// The median of the totals of the rows that are not empty.
[[nodiscard]] double median_total(SparseRows& sample);

/// For each feature, log((1 + rows) / (1 + rows that have the feature)) + 1.
[[nodiscard]] std::vector<double> inverse_document_frequencies(const SparseRows& sample);

/// Zeros stay zeros.
void scale_to_unit_length(std::span<float> values);

/// `counts` scales each row to `total`, and `tf_idf` weights the features by `idf`, which is otherwise empty.
void normalize_rows(Normalization normalization, double total, std::span<const double> idf, SparseRows& block);

}  // namespace coterie
