#include "coterie/distance/distances.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "coterie/base/parallel.h"
#include "coterie/base/text.h"
#include "coterie/distance/terms/kinds.h"
#include "coterie/kernels/distances.h"
#include "coterie/kernels/rows.h"

namespace coterie {
namespace {

constexpr Index kTile = kernels::kPointTile;

Panel<double> room_for(Index rows, Index targets) { return {rows, (targets + kTile - 1) / kTile * kTile}; }

/// This thread's room, which is kept from call to call since rows are asked for by the thousand.
Panel<double>& scratch(Index rows, Index targets) {
  thread_local Panel<double> room;
  if (room.rows() < rows || room.columns() < targets) room = room_for(rows, targets);
  return room;
}

/// One complete variable is enough for every pair of these objects to have a distance.
bool every_variable_has_missing(const Metric& metric, const Selection& from, const Selection& to) {
  const auto has_missing = [](const Selection& objects, Index j) {
    for (Index i = 0; i < objects.size(); ++i) {
      if (objects.table.columns[j].is_missing(objects[i])) return true;
    }
    return false;
  };
  return std::ranges::all_of(metric.variables, [&](const Metric::Variable& variable) {
    return variable.weight == 0 || has_missing(from, variable.column) || has_missing(to, variable.column);
  });
}

}  // namespace

class Distances::State {
 public:
  explicit State(const Pairing& pairing)
      : sources_(pairing.from.size()),
        targets_(pairing.to.size()),
        is_within_(pairing.is_within()),
        may_be_undefined_(every_variable_has_missing(pairing.metric, pairing.from, pairing.to)),
        measure_(pairing.kind.prepare(pairing)) {}

  [[nodiscard]] Index sources() const { return sources_; }
  [[nodiscard]] Index targets() const { return targets_; }
  [[nodiscard]] bool is_within() const { return is_within_; }

  /// The result is good until this thread's next call.
  [[nodiscard]] const Panel<double>& rows(Index first, Index count, Index end) const {
    Panel<double>& out = scratch(count, targets_);
    measure_(first, count, end, out);
    for (Index i = 0; i < count; ++i) {
      if (is_within_) out(i, first + i) = 0;
      if (!may_be_undefined_) continue;
      for (double& distance : std::span(out.row(i), end)) {
        if (std::isnan(distance)) distance = mean();
      }
    }
    return out;
  }

 private:
  /// Over the pairs that have a distance; in a large table, over those of 2000 evenly spaced rows.
  [[nodiscard]] double mean() const {
    std::call_once(mean_found_, [this] {
      Panel<double> out = room_for(1, targets_);
      double sum = 0;
      double pairs = 0;
      for (Index i = 0; i < sources_; i += (sources_ + 1999) / 2000) {
        measure_(i, 1, targets_, out);
        for (Index j = 0; j < targets_; ++j) {
          if (!std::isnan(out(0, j)) && !(is_within_ && i == j)) sum += out(0, j), ++pairs;
        }
      }
      mean_ = pairs > 0 ? sum / pairs : 1;
    });
    return mean_;
  }

  Index sources_;
  Index targets_;
  bool is_within_;
  bool may_be_undefined_;
  Measure measure_;
  mutable std::once_flag mean_found_;
  mutable double mean_ = 0;
};

Distances::Distances(const Metric& metric, Selection from, Selection to)
    : state_(std::make_shared<const State>(Pairing{distance_kind(metric.name), metric, from, to})) {}

Matrix<double> Distances::matrix() const {
  const State& state = *state_;
  Matrix<double> all = matrix_within_budget(state.sources(), state.targets());
  const Index tiles = (state.sources() + kTile - 1) / kTile;
  // Within one selection only the lower triangle is measured, its longest rows first.
  parallel_for(tiles, [&](Index job) {
    const Index first = (tiles - 1 - job) * kTile;
    const Index count = std::min(kTile, state.sources() - first);
    const Index end = state.is_within() ? first + count : state.targets();
    const Panel<double>& rows = state.rows(first, count, end);
    for (Index i = 0; i < count; ++i) std::copy_n(rows.row(i), end, &all(first + i, 0));
    for (Index j = 0; j < end && state.is_within(); ++j) {
      for (Index i = std::max<Index>(0, j - first); i < count; ++i) all(j, first + i) = rows(i, j);
    }
  });
  return all;
}

Dissimilarities Distances::by_rows() const {
  return {state_->sources(), [state = state_](Index i, std::span<double> row) {
            std::copy_n(state->rows(i, 1, state->targets()).row(0), row.size(), row.data());
          }};
}

std::vector<Index> Distances::nearest() const {
  const State& state = *state_;
  const std::vector<double> ones(state.targets(), 1);
  std::vector<Index> nearest(state.sources());
  parallel_blocks(state.sources(), kTile, [&](Index begin, Index end) {
    const Panel<double>& rows = state.rows(begin, end - begin, state.targets());
    for (Index i = begin; i < end; ++i) {
      const kernels::Least least = kernels::least_product(std::span(rows.row(i - begin), ones.size()), ones.data());
      nearest[i] = std::max<Index>(least.position, 0);
    }
  });
  return nearest;
}

Matrix<double> euclidean_distances(Matrix<double> rows) {
  const Table table = Table::numeric(std::move(rows));
  Metric metric{"euclidean"};
  for (Index j = 0; j < std::ssize(table.columns); ++j) metric.variables.push_back({.column = j});
  return Distances(metric, {table}).matrix();
}

}  // namespace coterie
