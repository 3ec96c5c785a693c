// The distances that add a term t for each variable: (Σ (f t)^q)^(1/q), where the factor f holds any range and
// weight. A variable that either object lacks is skipped, and the sum is scaled up by p / (variables used).
//
// A weighted set has no size, so its term is the total variation; a histogram's is the Wasserstein distance.

#include <algorithm>
#include <cmath>
#include <limits>

#include "coterie/distance/terms/cells.h"
#include "coterie/distance/terms/kinds.h"

namespace coterie {
namespace {

using kernels::Term;
using enum DistanceKind::Trait;

/// How one variable enters the sum.
struct Summand {
  ColumnType type;
  SetJoiner joiner;
  Term term;
  double per_range;
  double factor;
  double count;  ///< Its part in "variables used".
};

Summand summand_of(const Pairing& pairing, const Metric::Variable& variable, double total_weight) {
  const DistanceKind& kind = pairing.kind;
  const Column& column = pairing.to.table.columns[variable.column];
  Summand summand{column.type, SetJoiner(column), term_of(pairing), kernels::ratio(1.0, variable.range), 1, 1};
  const bool is_plain_category = column.type == ColumnType::categorical && !summand.joiner.has_taxonomy();
  const bool needs_unit_term = column.type == ColumnType::histogram && summand.term >= Term::gowda_diday;
  if (kind.has(kGower) && is_plain_category) {
    summand.term = Term::hausdorff;
  } else if (kind.has(kByRange) || needs_unit_term) {
    summand.factor = summand.per_range;
  }
  const double share = kernels::ratio(variable.weight, total_weight);
  if (kind.has(kMean) || kind.has(kWeights)) {
    summand.factor *= kind.has(kMean) ? std::pow(share, 1 / pairing.order()) : share;
  }
  if (kind.has(kGower)) summand.count = variable.weight;
  return summand;
}

std::vector<Summand> summands_of(const Pairing& pairing) {
  double total_weight = 0;
  for (const Metric::Variable& variable : pairing.metric.variables) total_weight += variable.weight;
  std::vector<Summand> summands;
  summands.reserve(pairing.metric.variables.size());
  for (const Metric::Variable& variable : pairing.metric.variables) {
    summands.push_back(summand_of(pairing, variable, total_weight));
  }
  return summands;
}

class Sums {
 public:
  explicit Sums(const Pairing& pairing)
      : gamma_(pairing.metric.gamma), order_(pairing.order()), summands_(summands_of(pairing)) {
    std::tie(from_, to_) = pairing.packed([&](const Selection& objects) { return cells_of(pairing.metric, objects); });
    for (const Summand& summand : summands_) total_count_ += summand.count;
  }

  void operator()(Index first, Index count, Index end, Panel<double>& out) const {
    Panel<double> work(2, end);
    for (Index i = 0; i < count; ++i) {
      std::fill_n(out.row(i), work.stride(), 0);
      std::fill_n(work.row(1), work.stride(), 0);
      for (std::size_t v = 0; v < summands_.size(); ++v) {
        add(v, first + i, {work.row(0), work.row(0) + end}, out.row(i), work.row(1));
      }
      kernels::take_roots(out.row(i), work.row(1), end, total_count_, order_);
    }
  }

 private:
  void add(std::size_t variable, Index object, std::span<double> terms, double* sums, double* counts) const {
    const Summand& summand = summands_[variable];
    const Cells& from = (*from_)[variable];
    const Cells& to = (*to_)[variable];
    const Index end = std::ssize(terms);
    if (from.is_missing(object)) return;
    if (from.bounds.rows() > 0) {
      kernels::IntervalRow row = from.against(object, to, end);
      kernels::interval_terms(summand.term, row, gamma_, summand.per_range, terms.data());
      if (summand.term == Term::difference && summand.type == ColumnType::interval) {
        // Each bound is a coordinate.
        kernels::add_powers(terms.data(), end, summand.factor, order_, 0.0, sums, counts);
        row.lower = row.upper;
        row.lowers = row.uppers;
        kernels::interval_terms(summand.term, row, gamma_, summand.per_range, terms.data());
      }
    } else if (summand.type == ColumnType::histogram) {
      for (Index j = 0; j < end; ++j) {
        terms[j] = to.is_missing(j) ? std::nan("") : wasserstein(from.histograms[object], to.histograms[j]);
      }
    } else {
      to.map_sets(terms, [&](const std::vector<Share>& set) { return set_term(summand, from.set(object), set); });
    }
    kernels::add_powers(terms.data(), end, summand.factor, order_, summand.count, sums, counts);
  }

  [[nodiscard]] double set_term(const Summand& summand, std::span<const Share> a, std::span<const Share> b) const {
    if (b.empty()) return std::nan("");
    if (summand.term == Term::difference) return between_weights(a, b, order_);
    if (summand.type == ColumnType::weighted_set) return between_weights(a, b, 1) / 2;
    // With any two levels 1 apart, these are the Hausdorff distance and the share of the mass that must move.
    if (summand.term == Term::hausdorff) return std::ranges::equal(a, b) ? 0 : 1;
    const kernels::Overlap<double> sizes = summand.joiner.overlap(a, b);
    if (summand.term == Term::wasserstein) return 1 - (sizes.meet / std::max(sizes.a, sizes.b));
    return kernels::overlap_term(summand.term, sizes, gamma_);
  }

  /// Minkowski's distance, with a coordinate for each level.
  static double between_weights(std::span<const Share> a, std::span<const Share> b, double order) {
    const auto raise = [order](double x) { return order == 1 ? x : order == 2 ? x * x : std::pow(x, order); };
    double sum = 0;
    for_each_level(a, b, [&](int, double x, double y) { sum += raise(std::abs(x - y)); });
    return order == 1 ? sum : std::pow(sum, 1 / order);
  }

  double gamma_;
  double order_;
  double total_count_ = 0;
  std::vector<Summand> summands_;
  std::shared_ptr<const std::vector<Cells>> from_;
  std::shared_ptr<const std::vector<Cells>> to_;
};

/// Whether the distance is a Manhattan or Euclidean one, as most of them are on single numbers.
bool is_between_points(const Pairing& pairing) {
  const DistanceKind& kind = pairing.kind;
  if ((pairing.order() != 1 && pairing.order() != 2) || kind.term >= Term::gowda_diday) return false;
  return std::ranges::all_of(pairing.metric.variables, [&](const Metric::Variable& variable) {
    const Column& column = pairing.to.table.columns[variable.column];
    return has_bounds(column) && (column.type != ColumnType::interval || kind.term == Term::difference);
  });
}

}  // namespace

std::vector<kernels::CoordinateTerm> coordinate_terms(const Pairing& pairing) {
  if ((pairing.order() != 1 && pairing.order() != 2) || pairing.kind.term >= Term::gowda_diday) return {};
  std::vector<kernels::CoordinateTerm> terms;
  for (const Summand& summand : summands_of(pairing)) {
    const bool is_number = summand.type == ColumnType::numeric || summand.type == ColumnType::ordinal;
    const bool is_category = summand.type == ColumnType::categorical && summand.term == Term::hausdorff;
    if (!is_number && !is_category) return {};
    terms.push_back(
        {summand.factor, is_category ? summand.factor : std::numeric_limits<double>::infinity(), summand.count});
  }
  return terms;
}

Measure prepare_sums(const Pairing& pairing) {
  if (is_between_points(pairing)) {
    std::vector<double> factors;
    if (pairing.kind.has(kByRange)) {
      std::ranges::transform(summands_of(pairing), std::back_inserter(factors), &Summand::factor);
    }
    if (Measure complete = prepare_points(pairing, factors)) return complete;
  }
  std::vector<kernels::CoordinateTerm> terms = coordinate_terms(pairing);
  return terms.empty() ? Sums(pairing) : prepare_coordinates(pairing, std::move(terms));
}

}  // namespace coterie
