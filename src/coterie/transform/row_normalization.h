#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "coterie/base/citation.h"
#include "coterie/data/table.h"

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
[[nodiscard]] Normalization usual_normalization(const SparseRows& sample);

/// Makes the rows of cells or of documents comparable, before their components are taken. Zeros stay zeros, so the
/// features come out sparse. Under `counts`, each row's factor becomes the last annotation, for the components.
struct RowNormalization {
  Normalization kind = Normalization::unit;
  double total = 0;         ///< For `counts`: the median of the totals of the rows that are not empty.
  std::vector<double> idf;  ///< For `tf_idf`: log((1 + rows) / (1 + rows that have the feature)) + 1.

  void fit(Table features, Remarks& remarks);
  void apply(Table& features) const;
  [[nodiscard]] bool accepts(const Table& features) const;
  [[nodiscard]] std::string describe(Bibliography& bibliography) const;
  auto fields() { return std::tie(kind, total, idf); }
};

/// Zeros stay zeros.
void scale_to_unit_length(std::span<float> values);

}  // namespace coterie
