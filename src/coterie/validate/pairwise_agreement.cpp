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

}  // namespace

double agreement_of(const Partition& a, const Partition& b) {
  constexpr Index kMaxCells = 2048;
  const Index cells = Index{a.k()} * b.k();
  if (cells > kMaxCells || a.size() >= 1 << 16) return adjusted_rand(Contingency(a, b));
  // Four tables take the objects in turn, so that one count does not wait for the last.
  std::uint16_t counts[4 * kMaxCells];
  std::fill_n(counts, 4 * cells, 0);
  const Label* rows = a.labels().data();
  const Label* columns = b.labels().data();
  const Index width = b.k();
  for (Index i = 0, n = a.size(); i < n; ++i) ++counts[(4 * ((rows[i] * width) + columns[i])) + (i & 3)];
  Index both = 0;
  for (const std::uint16_t* cell = counts; cell != counts + (4 * cells); cell += 4) {
    const Index count = cell[0] + cell[1] + cell[2] + cell[3];
    both += count * (count - 1) / 2;
  }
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
