#include "coterie/transform/row_normalization.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/message.h"
#include "coterie/numeric/median.h"
#include "coterie/transform/map_numbers.h"
#include "coterie/transform/sparse_features.h"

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

std::span<const float> values_of_row(const SparseRows& matrix, Index i) {
  return std::span(matrix.values).subspan(matrix.starts[i], matrix.starts[i + 1] - matrix.starts[i]);
}

double sum_of(std::span<const float> values) { return std::accumulate(values.begin(), values.end(), 0.0); }

double length_of(std::span<const float> values) {
  double squares = 0;
  for (const double x : values) squares += x * x;
  return std::sqrt(squares);
}

OptionRef as_option(Normalization kind) { return option("normalize", normalization_names()[static_cast<int>(kind)]); }

}  // namespace

std::vector<std::string> normalization_names() { return {"none", "counts", "tf-idf", "unit"}; }

void scale_to_unit_length(std::span<float> values) {
  const double length = length_of(values);
  for (float& x : values) x = length > 0 ? static_cast<float>(x / length) : 0;
}

Normalization usual_normalization(const SparseRows& sample) {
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

void RowNormalization::fit(Table features, Remarks& remarks) {
  make_sparse(features);
  const SparseRows& sample = features.sparse->matrix;
  if (kind == Normalization::counts) {
    std::vector<double> totals;
    for (Index i = 0; i < sample.rows(); ++i) totals.push_back(sum_of(values_of_row(sample, i)));
    std::erase(totals, 0);
    total = totals.empty() ? 1 : median(totals);
    remarks.note("normalized", message("The values were taken as counts, as scanpy takes cells: each row was scaled to "
                                       "the median total of {:g} and put through log(1 + x). That is {}.",
                                       total, as_option(kind)));
    return;
  }
  for (const Index count : kind == Normalization::tf_idf ? rows_per_feature(sample) : std::vector<Index>())
    idf.push_back(std::log(static_cast<double>(1 + sample.rows()) / static_cast<double>(1 + count)) + 1);
  remarks.note("normalized",
               message("The rows were taken as documents, for latent semantic analysis: they were {}scaled "
                       "to unit length. That is {}.",
                       idf.empty() ? "" : "weighted by TF-IDF and ", as_option(kind)));
}

void RowNormalization::apply(Table& features) const {
  if (kind == Normalization::counts) check_not_negative(features, as_option(kind));
  make_sparse(features);
  if (kind == Normalization::counts) {
    std::vector<double> factors(features.rows());
    for (Index i = 0; i < features.rows(); ++i) factors[i] = total / sum_of(values_of_row(features.sparse->matrix, i));
    features.annotations.push_back({.values = std::move(factors)});
  }
  change_rows(features, [&](std::span<const std::int32_t> columns, std::span<float> values) {
    if (kind == Normalization::counts) {
      const double sum = sum_of(values);
      const double factor = sum > 0 ? total / sum : 0;
      for (float& x : values) x = std::log(1 + static_cast<float>(x * factor));
      return;
    }
    for (std::size_t i = 0; i < values.size() && !idf.empty(); ++i) values[i] *= static_cast<float>(idf[columns[i]]);
    scale_to_unit_length(values);
  });
}

bool RowNormalization::accepts(const Table& features) const {
  return kind <= Normalization::unit && std::ranges::all_of(features.columns, is_plain_number) &&
         std::ssize(idf) == (kind == Normalization::tf_idf ? features.features() : 0);
}

std::string RowNormalization::describe(Bibliography&) const {
  if (kind == Normalization::counts) return "normalized to the median total per object, transformed to log(1 + x)";
  return format_text("{}scaled to unit length per object",
                     kind == Normalization::tf_idf ? "weighted by inverse document frequency, " : "");
}

}  // namespace coterie
