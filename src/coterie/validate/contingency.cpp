#include "coterie/validate/contingency.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "coterie/base/message.h"
#include "coterie/cluster/labels.h"
#include "coterie/numeric/sparse_assignment.h"

namespace coterie {
namespace {

using Cell = Contingency::Cell;

std::vector<Cell> count_cells(std::span<const Label> a, Index a_k, std::span<const Label> b, Index b_k) {
  if (a.size() != b.size())
    throw InputError("length_mismatch",
                     message("cannot compare labels for {} objects with labels for {}", a.size(), b.size()));
  std::vector<Cell> cells;
  const auto for_each_key = [&](auto use) {
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (a[i] != kNoLabel && b[i] != kNoLabel) use((a[i] * b_k) + b[i]);
    }
  };
  const auto add = [&](Index key, Index count) {
    cells.push_back({static_cast<Label>(key / b_k), static_cast<Label>(key % b_k), count});
  };
  if (a_k * b_k <= 4 * std::ssize(a)) {
    std::vector<Index> counts(a_k * b_k);
    for_each_key([&](Index key) { ++counts[key]; });
    for (Index key = 0; key < a_k * b_k; ++key) {
      if (counts[key] > 0) add(key, counts[key]);
    }
    return cells;
  }
  std::vector<Index> keys;
  for_each_key([&](Index key) { keys.push_back(key); });
  std::sort(keys.begin(), keys.end());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i == 0 || keys[i] != keys[i - 1]) add(keys[i], 0);
    ++cells.back().count;
  }
  return cells;
}

std::map<Index, double> clusters_by_size(const std::vector<Index>& sizes) {
  std::map<Index, double> counts;
  for (const Index size : sizes) {
    if (size > 0) ++counts[size];
  }
  return counts;
}

/// The mean of (x/n) ln(n x / (r c)) for a hypergeometric x. Its probabilities are built by ratios outwards from
/// the mode and then normalised, which is exact where log-gamma of large counts would cancel.
double expected_term(double n, double r, double c) {
  constexpr double kNegligible = 1e-20;
  const double mode = std::floor((r + 1) * (c + 1) / (n + 2));
  double mass = 0;
  double sum = 0;
  const auto add = [&](double x, double p) {
    mass += p;
    if (x > 0) sum += p * x / n * std::log(n * x / (r * c));
  };
  const auto ratio_to_next = [&](double x) { return (r - x) * (c - x) / ((x + 1) * (n - r - c + x + 1)); };
  double p = 1;
  for (auto x = static_cast<Index>(mode); p > kNegligible; ++x) {
    add(x, p);
    p *= ratio_to_next(x);
  }
  p = 1;
  for (auto x = static_cast<Index>(mode) - 1; x >= std::max(0.0, r + c - n) && p > kNegligible; --x) {
    p /= ratio_to_next(x);
    add(x, p);
  }
  return sum / mass;
}

}  // namespace

Contingency::Contingency(std::span<const Label> a, int a_k, std::span<const Label> b, int b_k)
    : Contingency(count_cells(a, a_k, b, b_k)) {}

Contingency::Contingency(std::vector<Cell> counted) : cells(std::move(counted)) {
  for (const Cell& cell : cells) {
    if (cell.a >= std::ssize(a_sizes)) a_sizes.resize(cell.a + 1);
    if (cell.b >= std::ssize(b_sizes)) b_sizes.resize(cell.b + 1);
    a_sizes[cell.a] += cell.count;
    b_sizes[cell.b] += cell.count;
    total += cell.count;
  }
}

double Contingency::entropy_a() const { return entropy(a_sizes); }

double Contingency::entropy_b() const { return entropy(b_sizes); }

double Contingency::mutual_information() const {
  const auto n = static_cast<double>(total);
  double sum = 0;
  for (const auto& [a, b, count] : cells) {
    sum += count / n * std::log(n * count / (static_cast<double>(a_sizes[a]) * b_sizes[b]));
  }
  return std::max(0.0, sum);
}

double Contingency::expected_mutual_information() const {
  const std::map<Index, double> columns = clusters_by_size(b_sizes);
  double sum = 0;
  for (const auto& [r, rows_alike] : clusters_by_size(a_sizes)) {
    for (const auto& [c, columns_alike] : columns) sum += rows_alike * columns_alike * expected_term(total, r, c);
  }
  return sum;
}

Index Contingency::best_matching() const {
  std::vector<Cell> by_row = cells;
  std::ranges::stable_sort(by_row, {}, &Cell::a);
  SparseMatrix counts;
  for (const Cell& cell : by_row) {
    while (counts.rows() < cell.a) counts.end_row();
    counts.add(cell.b, static_cast<double>(cell.count));
  }
  counts.end_row();
  const std::vector<Index> partners = best_sparse_assignment(counts, std::ssize(b_sizes));
  Index matched = 0;
  for (const Cell& cell : cells) matched += partners[cell.a] == cell.b ? cell.count : 0;
  return matched;
}

}  // namespace coterie
