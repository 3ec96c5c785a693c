#include "coterie/transform/row_normalization.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/parallel.h"

namespace coterie {
namespace {

/// Documents have well under 1% of a vocabulary, and cells several percent of the genes that are expressed at all.
constexpr double kMaxDensityOfDocuments = 0.01;

std::vector<Index> rows_per_feature(const SparseRows& matrix) {
  std::vector<Index> counts(matrix.columns);
  for (Index entry = 0; entry < matrix.entries(); ++entry)
    counts[matrix.indices[entry]] += matrix.values[entry] != 0 ? 1 : 0;
  return counts;
}

std::span<float> values_of_row(SparseRows& matrix, Index i) {
  return std::span(matrix.values).subspan(matrix.starts[i], matrix.starts[i + 1] - matrix.starts[i]);
}

double sum_of(std::span<const float> values) { return std::accumulate(values.begin(), values.end(), 0.0); }

double length_of(std::span<const float> values) {
  double squares = 0;
  for (const double x : values) squares += x * x;
  return std::sqrt(squares);
}

}  // namespace

std::vector<std::string> normalization_names() { return {"none", "counts", "tf-idf", "unit"}; }

void scale_to_unit_length(std::span<float> values) {
  const double length = length_of(values);
  for (float& x : values) x = length > 0 ? static_cast<float>(x / length) : 0;
}

Normalization usual_normalization(SparseRows& sample) {
  if (sample.entries() == 0) return Normalization::none;
  const std::vector<Index> counts = rows_per_feature(sample);
  const double cells =
      static_cast<double>(sample.rows()) * static_cast<double>(sample.columns - std::ranges::count(counts, 0));
  const bool is_very_sparse =
      static_cast<double>(std::reduce(counts.begin(), counts.end())) < kMaxDensityOfDocuments * cells;
  if (std::ranges::all_of(sample.values, [](float x) { return x >= 0 && x == std::floor(x); })) {
    return is_very_sparse ? Normalization::tf_idf : Normalization::counts;
  }
  bool has_unit_rows = true;
  for (Index i = 0; i < sample.rows() && has_unit_rows; ++i) {
    const double length = length_of(values_of_row(sample, i));
    has_unit_rows = length == 0 || std::abs(length - 1) < 1e-3;
  }
  return is_very_sparse || has_unit_rows ? Normalization::unit : Normalization::none;
}

double median_total(SparseRows& sample) {
  std::vector<double> totals;
  for (Index i = 0; i < sample.rows(); ++i) totals.push_back(sum_of(values_of_row(sample, i)));
  std::erase(totals, 0);
  std::ranges::sort(totals);
  return totals.empty() ? 1 : (totals[(totals.size() - 1) / 2] + totals[totals.size() / 2]) / 2;
}

std::vector<double> inverse_document_frequencies(const SparseRows& sample) {
  std::vector<double> idf;
  for (const Index count : rows_per_feature(sample))
    idf.push_back(std::log(static_cast<double>(1 + sample.rows()) / static_cast<double>(1 + count)) + 1);
  return idf;
}

void normalize_rows(Normalization normalization, double total, std::span<const double> idf, SparseRows& block) {
  if (normalization == Normalization::none) return;
  parallel_blocks(block.rows(), 1024, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      const std::span<float> values = values_of_row(block, i);
      if (normalization == Normalization::counts) {
        const double sum = sum_of(values);
        const double factor = sum > 0 ? total / sum : 0;
        for (float& x : values) x = std::log(1 + static_cast<float>(x * factor));
        continue;
      }
      for (Index entry = block.starts[i]; entry < block.starts[i + 1] && !idf.empty(); ++entry) {
        block.values[entry] *= static_cast<float>(idf[block.indices[entry]]);
      }
      scale_to_unit_length(values);
    }
  });
}

}  // namespace coterie
