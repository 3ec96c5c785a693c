#include "coterie/transform/components.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/prose.h"
#include "coterie/base/random.h"
#include "coterie/kernels/sparse.h"
#include "coterie/numeric/truncated_svd.h"
#include "coterie/transform/map_numbers.h"
#include "coterie/transform/row_normalization.h"
#include "coterie/transform/sparse_features.h"

namespace coterie {
namespace {

/// The mean of each column of a dense table over these rows, without its missing values.
std::vector<double> dense_means(const Table& features, std::span<const Index> rows) {
  std::vector<double> means(features.columns.size());
  parallel_blocks(std::ssize(means), 16, [&](Index begin, Index end) {
    std::vector<double> counts(end - begin);
    for (const Index row : rows) {
      for (Index j = begin; j < end; ++j) {
        const double x = features.columns[j].values[row];
        // A running mean is exact for a constant column.
        if (!std::isnan(x)) means[j] += (x - means[j]) / ++counts[j - begin];
      }
    }
  });
  return means;
}

void weight_features(std::span<const double> weights, SparseRows& block) {
  for (Index entry = 0; entry < block.entries(); ++entry) {
    block.values[entry] = static_cast<float>(block.values[entry] * weights[block.indices[entry]]);
  }
}

double weight_of_feature(const SparseSummary& feature, Scale scale) {
  const double size = scale == Scale::standard ? std::sqrt(feature.variance) : feature.range;
  return scale == Scale::none || !(size > 0 && feature.range > 0) ? 1 : 1 / size;
}

bool has_no_value(const Table& features, Index row, bool skips_empty_rows) {
  if (!features.sparse)
    return std::ranges::all_of(features.columns, [&](const Column& column) { return column.is_missing(row); });
  const SparseRows& matrix = features.sparse->matrix;
  return skips_empty_rows &&
         std::all_of(matrix.values.begin() + matrix.starts[row], matrix.values.begin() + matrix.starts[row + 1],
                     [](float x) { return x == 0; });
}

SparseRows block_of(const Table& features, std::span<const Index> rows, std::span<const double> shifts) {
  return features.sparse ? features.sparse->matrix.select(rows) : sparse_rows_of(features, rows, shifts);
}

}  // namespace

std::vector<Index> rows_to_fit_components(const Table& features) {
  constexpr Index kMaxEntries = 30'000'000;
  constexpr Index kMinRows = 5000;
  const Index count = std::min(features.rows(), std::max(kMinRows, kMaxEntries / entries_per_row(features)));
  return Random(0).branch("reduction").sample(features.rows(), count);
}

std::vector<Index> rows_to_fit_components(const Table& features, int components, Remarks& remarks) {
  std::vector<Index> rows = rows_to_fit_components(features);
  // The sample and its transpose take 8 bytes an entry each. The loadings and the scores take up to 16 and 12 a number.
  const Index count = std::min({Index{components}, features.features(), std::ssize(rows)});
  const Index bytes = (16 * entries_per_row(features) * std::ssize(rows)) +
                      (count * ((16 * features.features()) + (12 * features.rows())));
  if (bytes > memory_budget()) {
    throw InputError(
        "memory_budget",
        message("{} of this table need {:.3g} GB, and the memory budget is {:.3g} GB; raise {} or lower {}",
                count_of(components, "component"), static_cast<double>(bytes) / 1e9,
                static_cast<double>(memory_budget()) / 1e9, option("max_memory"), option("components")));
  }
  if (std::ssize(rows) < features.rows()) {
    remarks.note("components_on_sample",
                 message("The components were fitted on a sample of {} of the {} rows.", rows.size(), features.rows()));
  }
  return rows;
}

void Components::fit(Table features, Remarks& remarks) {
  report_progress("components", 0, 1);
  check_numeric(features);
  std::vector<Index> rows = features.sparse ? iota(features.rows()) : rows_to_fit_components(features, count, remarks);
  std::erase_if(rows, [&](Index row) { return has_no_value(features, row, skips_empty_rows); });
  if (rows.empty()) throw InputError("no_features", "every row of the table is empty");
  const std::vector<double> shifts = features.sparse ? std::vector<double>() : dense_means(features, rows);
  SparseRows sample = block_of(features, rows, shifts);
  if (removes_depth) {
    std::vector<double> factors;
    for (const Index row : rows) factors.push_back(features.annotations.back().values[row]);
    depth = DepthCurve::fit(sample, factors);
  }
  features = {};  // The decomposition needs the room.

  for (const SparseSummary& feature : summarise_features(sample)) {
    weights.push_back(weight_of_feature(feature, scale));
    means.push_back(is_centred ? feature.mean * weights.back() : 0);
  }
  weight_features(weights, sample);
  loadings = std::make_shared<const Matrix<float>>(right_singular_vectors(std::move(sample), means, count));
  for (Index j = 0; j < std::ssize(shifts); ++j) means[j] += shifts[j] * weights[j];
  count = static_cast<int>(loadings->columns());
  if (removes_depth) depth.project(weights, *loadings);
  remarks.note("components", message("The {} features were reduced to {}{}. That is {}.", weights.size(),
                                     count_of(count, is_latent ? "component" : "principal component"),
                                     removes_depth ? " of unit length, without the effect of depth"
                                     : is_latent   ? " of unit length"
                                                   : "",
                                     option("components", count)));
}

void Components::apply(Table& features) const {
  constexpr Index kRowsAtOnce = 256;
  // A dense row is centred as it is read, and a sparse one after its projection.
  std::vector<double> shifts(features.sparse ? 0 : means.size());
  std::vector<double> projected_means(count);
  Panel<float> directions(loadings->rows(), count);
  for (Index j = 0; j < loadings->rows(); ++j) {
    std::ranges::copy(loadings->row(j), directions.row(j));
    if (!features.sparse && weights[j] != 0) shifts[j] = means[j] / weights[j];
    for (Index c = 0; c < count && features.sparse; ++c) projected_means[c] += means[j] * (*loadings)(j, c);
  }
  Panel<float> offset(1, count);
  for (Index c = 0; c < count; ++c) offset(0, c) = static_cast<float>(projected_means[c]);

  const auto scores = std::make_shared<Matrix<float>>(count, features.rows());
  parallel_blocks(features.rows(), kRowsAtOnce, [&](Index begin, Index end) {
    const std::vector<Index> rows = iota(begin, end);
    SparseRows block = block_of(features, rows, shifts);
    weight_features(weights, block);
    Panel<float> projected(block.rows(), count);
    kernels::sparse_times(block, 0, block.rows(), directions, offset, projected);
    for (Index i = 0; i < block.rows(); ++i) {
      const std::span<float> row(projected.row(i), count);
      if (removes_depth) depth.subtract(features.annotations.back().values[begin + i], row);
      if (has_unit_length()) scale_to_unit_length(row);
      if (has_no_value(features, begin + i, skips_empty_rows)) std::ranges::fill(row, NAN);
      for (Index c = 0; c < count; ++c) (*scores)(c, begin + i) = row[c];
    }
  });

  features.sparse.reset();
  features.columns.clear();
  for (Index c = 0; c < count; ++c) {
    features.columns.push_back(
        {.name = format_text("component {}", c + 1), .values = {scores->row(c).data(), scores->columns(), 1, scores}});
  }
}

bool Components::accepts(const Table& features) const {
  const Index inputs = features.features();
  const bool has_factors = !features.annotations.empty() && is_plain_number(features.annotations.back());
  if (removes_depth && (!has_factors || depth.points.rows() < 2 || depth.points.columns() != count)) return false;
  return inputs > 0 && std::ranges::all_of(features.columns, is_plain_number) && std::ssize(weights) == inputs &&
         std::ssize(means) == inputs && loadings && loadings->rows() == inputs && loadings->columns() == count &&
         count > 0;
}

std::string Components::describe(Bibliography&) const {
  return format_text(
      "{}reduced to {} by {} truncated singular value decomposition{}",
      scale == Scale::none ? ""
                           : format_text("scaled to unit {} and then ", scale == Scale::range ? "range" : "variance"),
      counted(count, is_latent ? "component" : "principal component"), is_centred ? "a" : "an uncentred",
      removes_depth
          ? ", which were freed of what Poisson sampling at each object’s depth adds, and scaled to unit length"
      : is_latent ? ", which were scaled to unit length per object"
                  : "");
}

}  // namespace coterie
