#include "coterie/validate/pairwise_agreement.h"

#include <algorithm>
#include <cstdint>

#include "coterie/base/parallel.h"
#include "coterie/validate/agreement.h"

namespace coterie {
namespace {

double pairs_within(const Partition& partition) {
  Index pairs = 0;
  for (const Index size : partition.cluster_sizes()) pairs += size * (size - 1) / 2;
  return static_cast<double>(pairs);
}

/// Each object pairs with those that were counted in its cell before it. The table is left empty for the next call, so
/// the cost does not grow with its cells.
Index pairs_within_both(const Partition& a, const Partition& b) {
  thread_local std::vector<std::uint16_t> table;
  const Index width = b.k();
  if (std::ssize(table) < a.k() * width) table.resize(a.k() * width);
  std::uint16_t* const counts = table.data();
  const Label* rows = a.labels().data();
  const Label* columns = b.labels().data();
  const Index n = a.size();
  Index pairs = 0;
  for (Index i = 0; i < n; ++i) pairs += counts[(rows[i] * width) + columns[i]]++;
  if (a.k() * width < 16 * n) {
    std::fill_n(counts, a.k() * width, 0);
  } else {
    for (Index i = 0; i < n; ++i) counts[(rows[i] * width) + columns[i]] = 0;
  }
  return pairs;
}

}  // namespace

double agreement_of(const Partition& a, const Partition& b) {
  constexpr Index kMaxCells = 1 << 17;
  if (Index{a.k()} * b.k() > kMaxCells || a.size() >= 1 << 16) return adjusted_rand(Contingency(a, b));
  const Index both = pairs_within_both(a, b);
  const double all = static_cast<double>(a.size()) * static_cast<double>(a.size() - 1) / 2;
  const double by_chance = all > 0 ? pairs_within(a) * pairs_within(b) / all : 0;
  const double possible = ((pairs_within(a) + pairs_within(b)) / 2) - by_chance;
  return possible > 0 ? (static_cast<double>(both) - by_chance) / possible : 1;
}

Matrix<double> pairwise_agreement(std::span<const Partition> partitions) {
  Matrix<double> agreement(std::ssize(partitions), std::ssize(partitions), 1.0);
  parallel_for(agreement.rows(), [&](Index a) {
    for (Index b = 0; b < a; ++b) agreement(a, b) = agreement(b, a) = agreement_of(partitions[a], partitions[b]);
  });
  return agreement;
}

}  // namespace coterie
