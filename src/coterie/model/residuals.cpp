#include "coterie/model/residuals.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/parallel.h"
#include "coterie/base/positions.h"
#include "coterie/numeric/vectors.h"
#include "coterie/outliers/novelty.h"
#include "coterie/transform/sparse_features.h"

namespace coterie {
namespace {

/// Measures rows against components. With z the centred row, L the loadings, s = L'z and W the precisions,
///
///   (z - Ls)' W (z - Ls) = z'Wz - 2 s'(L'Wz) + s'(L'WL)s,
///
/// so a sparse row costs only its entries.
class ResidualMeter {
 public:
  ResidualMeter(const Components& components, std::span<const float> precisions, bool is_sparse)
      : components_(components),
        precisions_(precisions),
        means_(components.means.size()),
        shifts_(is_sparse ? 0 : components.means.size()),
        gram_(components.count, components.count),
        empty_(components.count) {
    // A dense row is centred as it is read, in double precision.
    for (Index j = 0; j < std::ssize(means_); ++j) {
      if (is_sparse) means_[j] = components.means[j];
      if (!is_sparse && components.weights[j] != 0) shifts_[j] = components.means[j] / components.weights[j];
      const std::span<const float> loadings = components.loadings->row(j);
      for (Index c = 0; c < components.count; ++c) add_multiple(gram_.row(c), precisions[j] * loadings[c], loadings);
      add(empty_, j, -means_[j], means_[j] * means_[j]);
    }
  }

  /// The rows as the components take them, before any centring of sparse ones.
  [[nodiscard]] SparseRows rows_of(const Table& features) const {
    SparseRows rows =
        features.sparse ? features.sparse->matrix : sparse_rows_of(features, iota(features.rows()), shifts_);
    for (Index entry = 0; entry < rows.entries(); ++entry)
      rows.values[entry] = static_cast<float>(rows.values[entry] * components_.weights[rows.indices[entry]]);
    return rows;
  }

  /// NaN for a row that is empty or incomplete.
  [[nodiscard]] std::vector<float> distances(const Table& features) const {
    const SparseRows rows = rows_of(features);
    std::vector<float> found(rows.rows(), NAN);
    for (Index i = 0; i < rows.rows(); ++i) {
      if (rows.starts[i] == rows.starts[i + 1] ||
          std::ranges::any_of(features.columns, [&](const Column& column) { return column.is_missing(i); }))
        continue;
      Sums sums = empty_;
      for (Index entry = rows.starts[i]; entry < rows.starts[i + 1]; ++entry) {
        const double x = rows.values[entry];
        add(sums, rows.indices[entry], x, x * (x - (2 * means_[rows.indices[entry]])));
      }
      double square = sums.square - (2.0 * dot(sums.scores, sums.weighted));
      for (Index c = 0; c < components_.count; ++c) square += sums.scores[c] * dot(gram_.row(c), sums.scores);
      // What is left of a nearly exact cancellation is rounding.
      constexpr double kRounding = 1e-4;
      found[i] = static_cast<float>(square > kRounding * sums.square ? std::sqrt(square) : 0);
    }
    return found;
  }

 private:
  struct Sums {
    std::vector<float> scores;    ///< L'z
    std::vector<float> weighted;  ///< L'Wz
    double square = 0;            ///< z'Wz

    explicit Sums(Index count) : scores(count), weighted(count) {}
  };

  void add(Sums& sums, Index feature, double value, double square) const {
    add_multiple(sums.scores, static_cast<float>(value), components_.loadings->row(feature));
    add_multiple(sums.weighted, static_cast<float>(value * precisions_[feature]), components_.loadings->row(feature));
    sums.square += precisions_[feature] * square;
  }

  const Components& components_;
  std::span<const float> precisions_;
  std::vector<double> means_;
  std::vector<double> shifts_;
  Matrix<float> gram_;
  Sums empty_;  ///< For a row of zeros.
};

bool selects_by_variance(const ChainBranch& branch) {
  const auto* selection = branch.find<FeatureSelection>();
  return selection != nullptr && selection->by_variance;
}

Table features_for(ChainBranch branch, bool are_all, const Table& table) {
  are_all ? branch.stop_before<FeatureSelection, Components>() : branch.stop_before<Components>();
  Table features = branch.apply(table);
  if (are_all) make_sparse(features);
  return features;
}

/// No component at all, so that a residual is the distance from the means.
Components only_means(const std::vector<double>& means) {
  return {.weights = std::vector<double>(means.size(), 1),
          .means = means,
          .loadings = std::make_shared<const Matrix<float>>(std::ssize(means), 0)};
}

std::vector<float> precisions_of(const Components& components, const Table& features) {
  // This share of the mean variance is added to each, so that a constant feature does not count infinitely.
  constexpr double kRidge = 0.005;
  const std::vector<float> ones(components.means.size(), 1);
  const std::vector<SparseSummary> summaries =
      summarise_features(ResidualMeter(components, ones, features.sparse != nullptr).rows_of(features));
  double mean = 0;
  for (const SparseSummary& summary : summaries) mean += summary.variance / static_cast<double>(summaries.size());
  std::vector<float> precisions;
  for (const SparseSummary& summary : summaries)
    precisions.push_back(static_cast<float>(1 / (summary.variance + (kRidge * mean) + 1e-30)));
  return precisions;
}

}  // namespace

std::optional<ResidualRule> ResidualRule::fit(const Chain& chain, Index branch, const Table& table,
                                              std::span<const Index> rows, Random random) {
  constexpr Index kMinRows = 50;
  const auto* fitted = chain.branches[branch].find<Components>();
  if (fitted == nullptr || std::ssize(rows) < kMinRows) return {};
  const bool takes_all = selects_by_variance(chain.branches[branch]);
  if (!takes_all && fitted->count >= std::ssize(fitted->means)) return {};
  const Table features = features_for(chain.branches[branch], takes_all, table.select(rows));
  std::vector<Index> order = iota(features.rows());
  random.shuffle(order);
  const std::span<const Index> held_out = std::span(order).first(order.size() / 5);
  const Table others = features.select(std::span(order).subspan(held_out.size()));

  ResidualRule rule{branch};
  Components trial = *fitted;
  if (takes_all) {
    for (const SparseSummary& summary : summarise_features(others.sparse->matrix)) rule.means.push_back(summary.mean);
    trial = only_means(rule.means);
  } else {
    trial.weights.clear();
    trial.means.clear();
    Remarks repeated;
    trial.fit(others, repeated);
  }
  rule.precisions = precisions_of(trial, others);
  std::vector<float> distances =
      ResidualMeter(trial, rule.precisions, features.sparse != nullptr).distances(features.select(held_out));
  std::erase_if(distances, [](float distance) { return !(distance > 0); });
  if (std::ssize(distances) < kMinRows / 5) return {};
  rule.limit = novelty_limit(distances);
  // The model's components scale the features a little otherwise than the trial's.
  for (std::size_t j = 0; j < rule.precisions.size() && !takes_all; ++j) {
    if (fitted->weights[j] != 0)
      rule.precisions[j] *= static_cast<float>(std::pow(trial.weights[j] / fitted->weights[j], 2));
  }
  return rule;
}

void ResidualRule::flag(const Chain& chain, const Table& table, std::vector<bool>& novel) const {
  constexpr Index kRowsAtOnce = 512;
  const ChainBranch& steps = chain.branches[branch];
  const bool is_sparse = features_for(steps, !means.empty(), table.select({})).sparse != nullptr;
  const Components components = means.empty() ? *steps.find<Components>() : only_means(means);
  const ResidualMeter meter(components, precisions, is_sparse);
  std::vector<float> distances(table.rows());
  parallel_blocks(table.rows(), kRowsAtOnce, [&](Index begin, Index end) {
    const std::vector<Index> rows = iota(begin, end);
    std::ranges::copy(meter.distances(features_for(steps, !means.empty(), table.select(rows))),
                      distances.begin() + begin);
  });
  for (Index i = 0; i < table.rows(); ++i) novel[i] = novel[i] || distances[i] > limit;
}

bool ResidualRule::fits(const Chain& chain) const {
  if (branch < 0 || branch >= std::ssize(chain.branches)) return false;
  const auto* components = chain.branches[branch].find<Components>();
  if (components == nullptr || (!means.empty() && means.size() != precisions.size())) return false;
  return features_for(chain.branches[branch], !means.empty(), {.columns = chain.inputs}).features() ==
         std::ssize(precisions);
}

}  // namespace coterie
