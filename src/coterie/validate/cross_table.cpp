#include "coterie/validate/cross_table.h"

#include <algorithm>
#include <limits>

#include "coterie/base/message.h"
#include "coterie/base/random.h"
#include "coterie/parse/cells/numbers.h"
#include "coterie/validate/contingency.h"

namespace coterie {
namespace {

/// Fills `sorted`, and gives the place of each name in it.
std::vector<Index> places_of(std::span<const std::string> names, std::vector<std::string>& sorted) {
  std::vector<Index> order = iota(std::ssize(names));
  std::ranges::sort(order, {}, [&](Index c) {
    return std::pair(read_number(names[c]).value_or(std::numeric_limits<double>::infinity()),
                     std::string_view(names[c]));
  });
  std::vector<Index> places(names.size());
  for (const Index c : order) {
    places[c] = std::ssize(sorted);
    sorted.push_back(names[c]);
  }
  return places;
}

}  // namespace

CrossTable cross_table(const Partition& a, std::span<const std::string> a_names, const Partition& b,
                       std::span<const std::string> b_names) {
  constexpr Index kMaxCells = 1'000'000;
  if (Index{a.k()} * b.k() > kMaxCells) {
    throw InputError("too_many_groups", message("a cross-table of {} by {} groups is too large to read; leave out {}",
                                                a.k(), b.k(), option("cross_table")));
  }
  CrossTable table{.counts = {a.k(), b.k()}};
  const std::vector<Index> rows = places_of(a_names, table.rows);
  const std::vector<Index> columns = places_of(b_names, table.columns);
  const Contingency contingency(a, b);
  for (const Contingency::Cell& cell : contingency.cells) table.counts(rows[cell.a], columns[cell.b]) = cell.count;
  return table;
}

}  // namespace coterie
