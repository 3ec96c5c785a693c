#include "coterie/numeric/sparse_assignment.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <tuple>
#include <utility>

#include "coterie/base/parallel.h"

namespace coterie {
namespace {

/// Costs are the negated gains. Row i also has a column of its own, `columns + i`, at cost 0, which stands for no
/// partner. The prices keep cost - row price - column price at 0 for the pairs made, and never below 0 for paired rows.
class SparsePairing {
 public:
  SparsePairing(const SparseMatrix& gains, Index columns)
      : gains_(gains),
        real_columns_(columns),
        row_prices_(gains.rows()),
        partners_(gains.rows(), -1),
        columns_(columns + gains.rows()) {}

  void add_row(Index start) {
    Index column = -1;
    double reached = 0;
    for (Index row = start; row >= 0; row = columns_[column].owner) {
      for (Index entry = gains_.starts[row]; entry < gains_.starts[row + 1]; ++entry) {
        reach(gains_.columns[entry], row, reached - gains_.values[entry]);
      }
      reach(real_columns_ + row, row, reached);
      column = settle_nearest();
      reached = columns_[column].distance;
    }
    row_prices_[start] += reached;
    for (const Index j : touched_) {
      ColumnState& state = columns_[j];
      if (state.is_settled && j != column) {
        row_prices_[state.owner] += reached - state.distance;
        state.price -= reached - state.distance;
      }
      state.distance = kUnreached;
      state.is_settled = false;
    }
    touched_.clear();
    queue_.clear();
    while (column >= 0) {
      const Index row = columns_[column].owner = columns_[column].reached_from;
      column = std::exchange(partners_[row], column);
    }
  }

  [[nodiscard]] std::vector<Index> partners() const {
    std::vector<Index> real = partners_;
    std::ranges::replace_if(real, [&](Index column) { return column >= real_columns_; }, -1);
    return real;
  }

 private:
  static constexpr double kUnreached = std::numeric_limits<double>::infinity();

  struct ColumnState {
    double price = 0;
    double distance = kUnreached;
    Index owner = -1;
    Index reached_from = -1;
    bool is_settled = false;
  };

  void reach(Index column, Index row, double cost_so_far) {
    ColumnState& state = columns_[column];
    const double distance = cost_so_far - row_prices_[row] - state.price;
    if (state.is_settled || distance >= state.distance) return;
    if (state.distance == kUnreached) touched_.push_back(column);
    state.distance = distance;
    state.reached_from = row;
    // Counts often tie. A free column then goes first, as it ends the search, and the others go breadth first.
    queue_.emplace_back(distance, state.owner < 0 ? 0 : std::ssize(touched_), column);
    std::ranges::push_heap(queue_, std::greater());
  }

  Index settle_nearest() {
    while (true) {
      std::ranges::pop_heap(queue_, std::greater());
      const Index column = std::get<2>(queue_.back());
      queue_.pop_back();
      if (!std::exchange(columns_[column].is_settled, true)) return column;
    }
  }

  const SparseMatrix& gains_;
  Index real_columns_;
  std::vector<double> row_prices_;
  std::vector<Index> partners_;
  std::vector<ColumnState> columns_;
  std::vector<Index> touched_;
  std::vector<std::tuple<double, Index, Index>> queue_;
};

}  // namespace

std::vector<Index> best_sparse_assignment(const SparseMatrix& gains, Index columns) {
  SparsePairing pairing(gains, columns);
  for (Index row = 0; row < gains.rows(); ++row) {
    if (row % 64 == 63) check_cancelled();
    pairing.add_row(row);
  }
  return pairing.partners();
}

}  // namespace coterie
