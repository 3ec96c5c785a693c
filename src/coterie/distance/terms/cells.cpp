#include "coterie/distance/terms/cells.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "coterie/base/message.h"
#include "coterie/distance/terms/kinds.h"

namespace coterie {
namespace {

std::vector<Piece> pieces_of(const std::vector<Bin>& bins) {
  std::vector<Piece> pieces;
  double total = 0;
  for (const Bin& bin : bins) {
    if (bin.weight > 0) pieces.push_back({total += bin.weight, bin.lower, bin.upper});
  }
  for (Piece& piece : pieces) piece.until /= total;
  return pieces;
}

struct ByLevels {
  bool operator()(const std::vector<Share>& a, const std::vector<Share>& b) const {
    const auto key = [](const Share& share) { return std::pair(share.level, share.weight); };
    return std::ranges::lexicographical_compare(a, b, {}, key, key);
  }
};

}  // namespace

Cells::Cells(const Selection& objects, Index number) {
  const Column& column = objects.table.columns[number];
  if (has_bounds(column)) {
    bounds = Panel<double>(column.type == ColumnType::interval ? 2 : 1, objects.size());
    for (Index i = 0; i < objects.size(); ++i) {
      if (bounds.rows() == 2) bounds(1, i) = column.upper[objects[i]];
      bounds(0, i) = column.values[objects[i]];
      if (std::isnan(lower(i) + upper(i))) bounds(0, i) = bounds(bounds.rows() - 1, i) = std::nan("");
    }
  } else if (column.type == ColumnType::histogram) {
    for (Index i = 0; i < objects.size(); ++i) histograms.push_back(pieces_of(column.histograms[objects[i]]));
  } else {
    std::map<std::vector<Share>, int, ByLevels> numbers;
    std::vector<Share> category;
    for (Index i = 0; i < objects.size(); ++i) {
      category.clear();
      const bool is_category = column.type == ColumnType::categorical;
      if (is_category && !column.is_missing(objects[i])) {
        category.push_back({static_cast<int>(column.values[objects[i]]), 1});
      }
      const auto [entry, is_new] = numbers.try_emplace(is_category ? category : column.sets[objects[i]], sets.size());
      if (is_new) sets.push_back(entry->first);
      set_numbers.push_back(entry->second);
    }
  }
}

bool Cells::is_missing(Index i) const {
  if (bounds.rows() > 0) return std::isnan(lower(i));
  return sets.empty() ? histograms[i].empty() : set(i).empty();
}

std::vector<Cells> cells_of(const Metric& metric, const Selection& objects) {
  std::vector<Cells> cells;
  cells.reserve(metric.variables.size());
  for (const Metric::Variable& variable : metric.variables) cells.emplace_back(objects, variable.column);
  return cells;
}

SetJoiner::SetJoiner(const Column& column)
    : parents_(column.taxonomy.parents), depths_(parents_.size()), leaves_(parents_.size()) {
  if (!has_taxonomy()) return;
  const auto is_node = [&](int node) { return node >= -1 && node < std::ssize(parents_); };
  const auto refuse_shape = [&] {
    throw InputError("invalid_taxonomy",
                     message("the taxonomy of '{}' is not a tree over its categories", column.name));
  };
  if (parents_.size() <= column.levels.size() || std::ranges::count(parents_, -1) != 1) refuse_shape();
  for (int node = 0; node < std::ssize(parents_); ++node) {
    for (int above = parents_[node]; above != -1; above = parents_[above]) {
      if (!is_node(above) || ++depths_[node] > std::ssize(parents_)) refuse_shape();
      if (node < std::ssize(column.levels)) leaves_[above].push_back({node, 1});
    }
    if (node < std::ssize(column.levels) && depths_[node] == 0) refuse_shape();
  }
}

int SetJoiner::common_ancestor(int a, int b) const {
  while (a != b) depths_[a] > depths_[b] ? a = parents_[a] : b = parents_[b];
  return a;
}

int SetJoiner::node_above(std::span<const Share> set) const {
  int node = parents_[set.front().level];
  for (const Share& share : set) node = common_ancestor(node, share.level);
  return node;
}

const std::vector<Share>* SetJoiner::widened(std::span<const Share> a, std::span<const Share> b) const {
  if (!has_taxonomy() || a.empty() || b.empty()) return nullptr;
  const int above_a = node_above(a);
  const int above_b = node_above(b);
  return above_a == above_b ? nullptr : &leaves_[common_ancestor(above_a, above_b)];
}

kernels::Overlap<double> SetJoiner::overlap(std::span<const Share> a, std::span<const Share> b) const {
  kernels::Overlap<double> sizes{static_cast<double>(a.size()), static_cast<double>(b.size()), 0, 0};
  for_each_level(a, b, [&](int, double, double) { ++sizes.join; });
  sizes.meet = sizes.a + sizes.b - sizes.join;
  if (const std::vector<Share>* join = widened(a, b)) sizes.join = static_cast<double>(join->size());
  return sizes;
}

double wasserstein(std::span<const Piece> a, std::span<const Piece> b) {
  const auto quantile = [](std::span<const Piece> pieces, std::size_t i, double at) {
    const auto [until, lower, upper] = pieces[i];
    const double start = i == 0 ? 0 : pieces[i - 1].until;
    return at >= until ? upper : lower + ((upper - lower) * (at - start) / (until - start));
  };
  double sum = 0;
  double done = 0;
  for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const double until = std::min(a[i].until, b[j].until);
    const double first = quantile(a, i, done) - quantile(b, j, done);
    const double last = quantile(a, i, until) - quantile(b, j, until);
    sum += (until - done) * ((first * first) + (first * last) + (last * last));
    done = until;
    i += a[i].until == until ? 1 : 0;
    j += b[j].until == until ? 1 : 0;
  }
  return std::sqrt(sum / 3);
}

}  // namespace coterie
