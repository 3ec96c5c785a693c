#include "coterie/transform/reduction.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/kernels/sparse.h"
#include "coterie/numeric/truncated_svd.h"

namespace coterie {
namespace {

constexpr int kPrincipalComponents = 50;  // scanpy's default.
constexpr int kLatentComponents = 100;    // What scikit-learn recommends for latent semantic analysis.

/// The SVD is fitted on as many rows as hold about so many entries, and on no fewer rows than the second number.
constexpr Index kMaxEntriesToFit = 30'000'000;
constexpr Index kMinRowsToFit = 5000;

constexpr double kLargestValue = 1e30;

OptionRef as_option(Normalization normalization) {
  return option("normalize", normalization_names()[static_cast<int>(normalization)]);
}

std::vector<Column> features_to_reduce(const Table& table) {
  std::vector<Column> columns;
  for (Index j = 0; table.sparse && j < table.sparse->matrix.columns; ++j)
    columns.push_back({.name = table.sparse->name(j)});
  for (const Column& column : table.columns) {
    if (column.type != ColumnType::numeric) {
      throw InputError("not_numeric",
                       message("{} needs numeric features, and '{}' is {}; leave it out with {}", option("components"),
                               column.name, name_of(column.type), option("ignore")));
    }
    columns.push_back({.name = column.name});
  }
  if (columns.empty())
    throw InputError("no_features", message("{} needs features, and the table has none", option("components")));
  return columns;
}

/// Reads rows of a table, sparse or not, through the logarithm, and refuses what the reduction cannot take.
class RowReader {
 public:
  RowReader(const Table& table, const Reduction& reduction) : table_(table), reduction_(reduction) {}

  /// `shifts`, if any, are taken off a dense table in double precision, so that a large offset costs nothing.
  [[nodiscard]] SparseRows read(std::span<const Index> rows, std::span<const double> shifts) const {
    if (table_.sparse) return read_sparse(rows);
    SparseRows block{.columns = std::ssize(table_.columns)};
    block.indices.reserve(rows.size() * block.columns);
    block.values.reserve(rows.size() * block.columns);
    for (const Index row : rows) {
      for (Index j = 0; j < block.columns; ++j) {
        const double x = table_.columns[j].values[row];
        if (std::isnan(x) && !shifts.empty()) continue;
        const double value = checked(x, row, j) - (shifts.empty() ? 0 : shifts[j]);
        if (value != 0) block.add(j, static_cast<float>(value));
      }
      block.end_row();
    }
    return block;
  }

  /// The mean of each column of a dense table over these rows, without its missing values.
  [[nodiscard]] std::vector<double> dense_means(std::span<const Index> rows) const {
    std::vector<double> means(table_.columns.size());
    parallel_blocks(std::ssize(means), 16, [&](Index begin, Index end) {
      std::vector<double> counts(end - begin);
      for (const Index row : rows) {
        for (Index j = begin; j < end; ++j) {
          const double x = table_.columns[j].values[row];
          // A running mean is exact for a constant column.
          if (!std::isnan(x)) means[j] += (checked(x, row, j) - means[j]) / ++counts[j - begin];
        }
      }
    });
    return means;
  }

 private:
  [[nodiscard]] SparseRows read_sparse(std::span<const Index> rows) const {
    SparseRows block = table_.sparse->matrix.select(rows);
    parallel_blocks(block.rows(), 1024, [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) {
        for (Index entry = block.starts[i]; entry < block.starts[i + 1]; ++entry) {
          block.values[entry] = static_cast<float>(checked(block.values[entry], rows[i], block.indices[entry]));
        }
      }
    });
    return block;
  }

  [[nodiscard]] double checked(double x, Index row, Index j) const {
    const bool needs_counts = reduction_.normalization == Normalization::counts;
    if (!(std::abs(x) <= kLargestValue) || (x < 0 && (reduction_.log || needs_counts))) reject(x, row, j);
    return reduction_.log ? std::log2(1 + x) : x;
  }

  [[noreturn]] void reject(double x, Index row, Index j) const {
    const Message cell = message("'{}' is {} in row {}", reduction_.columns[j].name, x, table_.row(row));
    if (std::isnan(x)) {
      throw InputError("missing_value",
                       message("{}, but {} cannot have missing values", cell,
                               table_.sparse ? "a sparse matrix" : message("a table under {}", option("normalize"))));
    }
    if (std::abs(x) > kLargestValue)
      throw InputError("value_too_large", message("{}, which is too large to cluster", cell));
    throw InputError("log_of_negative",
                     message("{} needs values of 0 or more, but {}",
                             reduction_.log ? option("log") : as_option(Normalization::counts), cell));
  }

  const Table& table_;
  const Reduction& reduction_;
};

std::vector<Index> rows_to_fit(const Table& table) {
  const Index entries = table.sparse ? table.sparse->matrix.entries() : table.rows() * std::ssize(table.columns);
  const Index per_row = std::max<Index>(1, entries / table.rows());
  const Index count = std::min(table.rows(), std::max(kMinRowsToFit, kMaxEntriesToFit / per_row));
  return Random(0).branch("reduction").sample(table.rows(), count);
}

/// The sample and its transpose take 8 bytes an entry each. The loadings and the scores take up to 16 and 12 a number.
void check_reduction_memory(const Table& table, Index fitted_rows, Index features, Index components) {
  const double rows = static_cast<double>(table.rows());
  const double per_row =
      table.sparse ? static_cast<double>(table.sparse->matrix.entries()) / rows : static_cast<double>(features);
  const double bytes = (16 * per_row * static_cast<double>(fitted_rows)) +
                       (static_cast<double>(std::min({components, features, fitted_rows})) *
                        ((16 * static_cast<double>(features)) + (12 * rows)));
  if (bytes <= static_cast<double>(memory_budget())) return;
  throw InputError("memory_budget",
                   message("{} of this table need {:.3g} GB, and the memory budget is {:.3g} GB; raise {} or lower {}",
                           count_of(components, "component"), bytes / 1e9, static_cast<double>(memory_budget()) / 1e9,
                           option("max_memory"), option("components")));
}

void weight_features(std::span<const double> weights, SparseRows& block) {
  for (Index entry = 0; entry < block.entries(); ++entry) {
    block.values[entry] = static_cast<float>(block.values[entry] * weights[block.indices[entry]]);
  }
}

/// Of one feature, with the zeros that are not stored.
struct FeatureSummary {
  double mean = 0;
  double variance = 0;
  double range = 0;
};

std::vector<FeatureSummary> summarise_features(const SparseRows& sample) {
  struct Sums {
    Index count = 0;
    double sum = 0;
    double squares = 0;
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;
  };
  std::vector<Sums> all(sample.columns);
  for (Index entry = 0; entry < sample.entries(); ++entry) {
    const double x = sample.values[entry];
    Sums& sums = all[sample.indices[entry]];
    sums = {sums.count + 1, sums.sum + x, sums.squares + (x * x), std::min(sums.lowest, x), std::max(sums.highest, x)};
  }
  const auto rows = static_cast<double>(sample.rows());
  std::vector<FeatureSummary> summaries;
  summaries.reserve(all.size());
  for (const auto& [count, sum, squares, lowest, highest] : all) {
    const double range = count < sample.rows() ? std::max(highest, 0.0) - std::min(lowest, 0.0) : highest - lowest;
    summaries.push_back({sum / rows, std::max(0.0, squares - (sum * sum / rows)) / (rows - 1), range});
  }
  return summaries;
}

std::vector<double> feature_weights(const std::vector<FeatureSummary>& features, const ReductionOptions& options) {
  std::vector<double> weights(features.size());
  std::vector<Index> used = iota(std::ssize(features));
  if (options.top_features > 0 && options.top_features < std::ssize(used)) {
    std::ranges::stable_sort(used, [&](Index a, Index b) { return features[a].variance > features[b].variance; });
    used.resize(options.top_features);
  }
  for (const Index j : used) {
    const double size = options.scale == Scale::standard ? std::sqrt(features[j].variance) : features[j].range;
    weights[j] = options.scale == Scale::none || !(size > 0 && features[j].range > 0) ? 1 : 1 / size;
  }
  return weights;
}

void warn_of_empty_rows(const Table& table, Remarks& remarks) {
  std::vector<Index> empty = iota(table.rows());
  std::erase_if(empty, [&](Index row) {
    if (!table.sparse)
      return std::ranges::any_of(table.columns, [&](const Column& column) { return column.values[row] != 0; });
    const SparseRows& matrix = table.sparse->matrix;
    return std::any_of(matrix.values.begin() + matrix.starts[row], matrix.values.begin() + matrix.starts[row + 1],
                       [](float x) { return x != 0; });
  });
  if (empty.empty()) return;
  remarks.warn(
      "zero_rows",
      message("{} with only zeros cannot be normalized, so the cluster given means little; the first is row {}.",
              count_of(std::ssize(empty), "row"), table.row(empty[0])));
}

Message describe_reduction(const Reduction& reduction, const ReductionOptions& options) {
  const Index features = std::ssize(reduction.columns);
  const Index used = features - std::ranges::count(reduction.weights, 0.0);
  const std::string reduced = format_text(
      "{} reduced to {}",
      used == features ? format_text("the {} features were", features)
                       : format_text("the {} of {} features with the largest variance were", used, features),
      count_of(reduction.components(),
               is_latent_semantic(reduction.normalization) ? "component" : "principal component"));
  Message sentence;
  switch (reduction.normalization) {
    case Normalization::none:
      sentence = message("The rows were not normalized, and {}.", reduced);
      break;
    case Normalization::counts:
      sentence = message(
          "The values were taken as counts, as scanpy takes cells: each row was scaled to the median total of {:g} and "
          "put through log(1 + x), and {}.",
          reduction.total, reduced);
      break;
    case Normalization::tf_idf:
    case Normalization::unit:
      sentence = message(
          "The rows were taken as documents, for latent semantic analysis: they were {}scaled to unit length, {}, and "
          "those were scaled to unit length too.",
          reduction.idf.empty() ? "" : "weighted by TF-IDF and ", reduced);
      break;
  }
  return sentence +=
         message(" That is {} with {}{}.", as_option(reduction.normalization),
                 option("components", reduction.components()), options.normalization ? "" : ", chosen from the values");
}

}  // namespace

int usual_components(Normalization normalization) {
  return is_latent_semantic(normalization) ? kLatentComponents : kPrincipalComponents;
}

Reduction Reduction::fit(const Table& table, const ReductionOptions& options, Remarks& remarks) {
  report_progress("components", 0, 1);
  Reduction reduction{.columns = features_to_reduce(table),
                      .log = options.log,
                      .normalization = options.normalization.value_or(Normalization::none)};
  const Index features = std::ssize(reduction.columns);
  const std::vector<Index> rows = rows_to_fit(table);
  check_reduction_memory(table, std::ssize(rows), features, options.components.value_or(kLatentComponents));

  const RowReader reader(table, reduction);
  SparseRows sample;
  if (!options.normalization) {
    sample = reader.read(rows, {});
    reduction.normalization = usual_normalization(sample);
  }
  const bool is_shifted = !table.sparse && reduction.normalization == Normalization::none;
  const std::vector<double> shifts = is_shifted ? reader.dense_means(rows) : std::vector<double>();
  if (options.normalization || is_shifted) sample = reader.read(rows, shifts);
  if (reduction.normalization == Normalization::counts) reduction.total = median_total(sample);
  if (reduction.normalization == Normalization::tf_idf) reduction.idf = inverse_document_frequencies(sample);
  normalize_rows(reduction.normalization, reduction.total, reduction.idf, sample);

  const std::vector<FeatureSummary> summaries = summarise_features(sample);
  reduction.weights = feature_weights(summaries, options);
  weight_features(reduction.weights, sample);
  const bool is_latent = is_latent_semantic(reduction.normalization);
  reduction.means.resize(features);
  for (Index j = 0; j < features && (!is_latent || options.center); ++j)
    reduction.means[j] = summaries[j].mean * reduction.weights[j];
  reduction.loadings = right_singular_vectors(std::move(sample), reduction.means,
                                              options.components.value_or(usual_components(reduction.normalization)));
  for (Index j = 0; j < std::ssize(shifts); ++j) reduction.means[j] += shifts[j] * reduction.weights[j];

  if (reduction.normalization != Normalization::none) warn_of_empty_rows(table, remarks);
  remarks.note("components", describe_reduction(reduction, options));
  if (std::ssize(rows) < table.rows()) {
    remarks.note("components_on_sample",
                 message("The components were fitted on a sample of {} of the {} rows.", rows.size(), table.rows()));
  }
  return reduction;
}

Table Reduction::apply(const Table& table) const {
  constexpr Index kRowsAtOnce = 256;
  // A dense row that needs no normalization is centred as it is read. Any other is centred after its projection.
  const bool is_shifted = !table.sparse && normalization == Normalization::none;
  std::vector<double> shifts(is_shifted ? means.size() : 0);
  std::vector<double> projected_means(components());
  Panel<float> directions(loadings.rows(), components());
  for (Index j = 0; j < loadings.rows(); ++j) {
    std::ranges::copy(loadings.row(j), directions.row(j));
    if (is_shifted && weights[j] != 0) shifts[j] = means[j] / weights[j];
    for (Index c = 0; c < components() && !is_shifted; ++c) projected_means[c] += means[j] * loadings(j, c);
  }
  Panel<float> offset(1, components());
  for (Index c = 0; c < components(); ++c) offset(0, c) = static_cast<float>(projected_means[c]);

  const RowReader reader(table, *this);
  const auto scores = std::make_shared<Matrix<float>>(components(), table.rows());
  parallel_blocks(table.rows(), kRowsAtOnce, [&](Index begin, Index end) {
    std::vector<Index> rows(end - begin);
    std::iota(rows.begin(), rows.end(), begin);
    SparseRows block = reader.read(rows, shifts);
    normalize_rows(normalization, total, idf, block);
    weight_features(weights, block);
    Panel<float> projected(block.rows(), components());
    kernels::sparse_times(block, 0, block.rows(), directions, offset, projected);
    for (Index i = 0; i < block.rows(); ++i) {
      const std::span<float> row(projected.row(i), components());
      if (is_latent_semantic(normalization)) scale_to_unit_length(row);
      const auto is_missing = [&](const Column& column) { return column.is_missing(begin + i); };
      if (is_shifted && std::ranges::all_of(table.columns, is_missing)) std::ranges::fill(row, NAN);
      for (Index c = 0; c < components(); ++c) (*scores)(c, begin + i) = row[c];
    }
  });

  Table reduced{.missing_codes = table.missing_codes};
  for (Index c = 0; c < components(); ++c) {
    reduced.columns.push_back(
        {.name = format_text("component {}", c + 1), .values = {scores->row(c).data(), table.rows(), 1, scores}});
  }
  return reduced;
}

bool Reduction::is_consistent() const {
  const std::size_t features = columns.size();
  const auto is_input = [](const Column& column) { return column.type == ColumnType::numeric && column.size() == 0; };
  return features > 0 && std::ranges::all_of(columns, is_input) && normalization <= Normalization::unit &&
         idf.size() == (normalization == Normalization::tf_idf ? features : 0) && weights.size() == features &&
         means.size() == features && loadings.rows() == features && components() > 0;
}

}  // namespace coterie
