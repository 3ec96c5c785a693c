#include "coterie/distance/terms/nearest.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "coterie/base/parallel.h"
#include "coterie/distance/terms/kinds.h"
#include "coterie/kernels/bounds.h"

namespace coterie {
namespace {

using kernels::kBoundTile;

Matrix<double> coordinate_rows(const Metric& metric, const Selection& objects) {
  Matrix<double> rows(objects.size(), std::ssize(metric.variables));
  for (Index f = 0; f < rows.columns(); ++f) {
    const Numbers& values = objects.table.columns[metric.variables[f].column].values;
    for (Index i = 0; i < rows.rows(); ++i) rows(i, f) = values[objects[i]];
  }
  return rows;
}

/// Coordinates are rounded down to 16-bit codes on one scale. The sum of a pair's differences in codes is then at most
/// `scale` times the sum of its terms, plus 1 for each coordinate.
class BoundedSearch {
 public:
  BoundedSearch(const Pairing& pairing, std::vector<kernels::CoordinateTerm> terms)
      : terms_(std::move(terms)),
        sources_(coordinate_rows(pairing.metric, pairing.from)),
        targets_(coordinate_rows(pairing.metric, pairing.to)),
        tiles_((targets_.rows() + kBoundTile - 1) / kBoundTile) {
    for (const kernels::CoordinateTerm& term : terms_) total_ += term.count;
    if (pairing.kind.has(DistanceKind::kByRange)) rescale_if_complete_numbers(pairing.metric);
    code_targets();
  }

  /// Empty if some pair has no distance, or if the bounds rule out too little to pay.
  [[nodiscard]] std::optional<std::vector<Index>> run() const {
    constexpr Index kBlock = 32;
    const Index width = tiles_ * kBoundTile;
    std::vector<Index> nearest(sources_.rows());
    Matrix<std::int16_t> codes(kBlock, coordinates());
    Matrix<std::int16_t> sums(kBlock, width);
    std::vector<std::int32_t> candidates(width + 1);
    Index measured = 0;
    for (Index first = 0; first < sources_.rows(); first += kBlock) {
      check_cancelled();
      const Index count = std::min(kBlock, sources_.rows() - first);
      for (Index i = 0; i < count; ++i) {
        for (Index f = 0; f < coordinates(); ++f) codes(i, f) = code_of(sources_(first + i, f), f);
      }
      kernels::capped_sums(kernels::BoundBlock{&codes(0, 0), count, coded_.data(), tiles_, coordinates(), &sums(0, 0)});
      for (Index i = 0; i < count; ++i) {
        std::ranges::fill(sums.row(i).subspan(targets_.rows()), std::int16_t{INT16_MAX});
        nearest[first + i] = nearest_to(first + i, sums.row(i), candidates.data(), measured);
        if (nearest[first + i] < 0) return {};
      }
      if (8 * measured > (first + count) * targets_.rows()) return {};
    }
    return nearest;
  }

 private:
  static constexpr double kMaxSum = 32'000;

  [[nodiscard]] Index coordinates() const { return std::ssize(terms_); }
  [[nodiscard]] bool is_category(Index f) const { return !std::isinf(terms_[f].cap); }

  /// `prepare_points` does so too, and ties fall alike only if the rounding is the same.
  void rescale_if_complete_numbers(const Metric& metric) {
    const auto has_missing = [](const Matrix<double>& rows) {
      return std::ranges::any_of(rows.values(), [](double x) { return std::isnan(x); });
    };
    const auto is_number = [](const kernels::CoordinateTerm& term) { return std::isinf(term.cap); };
    if (!std::ranges::all_of(terms_, is_number) || has_missing(sources_) || has_missing(targets_)) return;
    for (Index f = 0; f < coordinates(); ++f) {
      for (Matrix<double>* rows : {&sources_, &targets_}) {
        for (Index i = 0; i < rows->rows(); ++i)
          (*rows)(i, f) = ((*rows)(i, f) - metric.variables[f].lowest) * terms_[f].factor;
      }
      terms_[f].factor = 1;
    }
  }

  void code_targets() {
    double extent = 0;
    for (Index f = 0; f < coordinates(); ++f) {
      double lowest = std::numeric_limits<double>::infinity();
      double highest = -lowest;
      for (Index j = 0; j < targets_.rows(); ++j) {
        lowest = std::min(lowest, targets_(j, f));
        highest = std::max(highest, targets_(j, f));
      }
      lowest_.push_back(lowest <= highest ? lowest : 0);
      highest_.push_back(lowest <= highest ? highest : 0);
      extent += terms_[f].factor * (is_category(f) ? 1 : highest_[f] - lowest_[f]);
    }
    scale_ = std::isnormal(kMaxSum / extent) ? kMaxSum / extent : 0;
    coded_.resize(tiles_ * 2 * kBoundTile * coordinates());
    for (Index j = 0; j < targets_.rows(); ++j) {
      for (Index f = 0; f < coordinates(); ++f) {
        if (std::isnan(targets_(j, f))) continue;
        std::int16_t* code = &coded_[((((j / kBoundTile) * coordinates()) + f) * 2 * kBoundTile) + (j % kBoundTile)];
        code[0] = code_of(targets_(j, f), f);
        code[kBoundTile] = static_cast<std::int16_t>(is_category(f) ? scale_ * terms_[f].factor : kMaxSum);
      }
    }
  }

  /// Categories lie a full mismatch apart. Where their codes wrap round and come closer, the bound is only weaker.
  [[nodiscard]] std::int16_t code_of(double x, Index f) const {
    constexpr Index kPrime = 32'749;
    if (std::isnan(x)) return -1;
    const double step = scale_ * terms_[f].factor;
    if (is_category(f)) return static_cast<std::int16_t>(static_cast<Index>(x) * static_cast<Index>(step) % kPrime);
    return static_cast<std::int16_t>(step > 0 ? (std::clamp(x, lowest_[f], highest_[f]) - lowest_[f]) * step : 0);
  }

  /// The steps of `kernels::capped_distances`, in their order.
  [[nodiscard]] double distance(Index source, Index target) const {
    double sum = 0;
    double count = 0;
    for (Index f = 0; f < coordinates(); ++f) {
      const double term = std::abs(targets_(target, f) - sources_(source, f)) * terms_[f].factor;
      if (std::isnan(term)) continue;
      sum += std::min(term, terms_[f].cap);
      count += terms_[f].count;
    }
    return sum * (total_ / count);
  }

  /// -1 if a candidate shares no variable with the source.
  Index nearest_to(Index source, std::span<const std::int16_t> sums, std::int32_t* candidates, Index& measured) const {
    double own_count = 0;
    for (Index f = 0; f < coordinates(); ++f) own_count += std::isnan(sources_(source, f)) ? 0 : terms_[f].count;
    // A target that is no further than `reach` has a sum of codes up to this.
    const auto limit_for = [&](double reach) {
      const double limit = (scale_ * reach * own_count / total_) + static_cast<double>(coordinates()) + 1;
      return static_cast<std::int16_t>(limit < kMaxSum ? limit : kMaxSum);
    };
    // Without missing values, the target of the least sum is so near that this first guess suffices.
    auto limit = static_cast<std::int16_t>(kernels::least_sum(sums) + (2 * coordinates()) + 2);
    while (true) {
      Index nearest = -1;
      double least = std::numeric_limits<double>::infinity();
      for (const Index target : std::span(candidates, kernels::sums_up_to(sums, limit, candidates))) {
        const double next = distance(source, target);
        ++measured;
        if (std::isnan(next)) return -1;
        if (next < least) least = next, nearest = target;
        if (least == 0) break;
      }
      if (limit_for(least) <= limit) return nearest;
      limit = limit_for(least);
    }
  }

  std::vector<kernels::CoordinateTerm> terms_;
  Matrix<double> sources_;
  Matrix<double> targets_;
  Index tiles_;
  double total_ = 0;
  double scale_ = 0;
  std::vector<double> lowest_;
  std::vector<double> highest_;
  std::vector<std::int16_t> coded_;
};

}  // namespace

std::vector<Index> nearest_targets(const Metric& metric, const Selection& from, const Selection& to) {
  // With more coordinates, the codes are too coarse.
  constexpr Index kMaxCoordinates = 128;
  const Pairing pairing{distance_kind(metric.name), metric, from, to};
  if (pairing.kind.prepare == prepare_sums && pairing.order() == 1 && to.size() >= kBoundTile && !pairing.is_within() &&
      std::ssize(metric.variables) <= kMaxCoordinates) {
    if (std::vector<kernels::CoordinateTerm> terms = coordinate_terms(pairing); !terms.empty()) {
      if (auto nearest = BoundedSearch(pairing, std::move(terms)).run()) return std::move(*nearest);
    }
  }
  return Distances(metric, from, to).nearest();
}

}  // namespace coterie
