#include "coterie/base/random.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace coterie {

Random Random::branch(std::string_view purpose, Index number) const {
  std::uint64_t key = state_;
  for (const char letter : purpose) key = (key * kGoldenRatio) + static_cast<unsigned char>(letter);
  return Random(mix(key) + (kGoldenRatio * (number + 1)));
}

double Random::normal() {
  // Marsaglia's polar method.
  while (true) {
    const double x = uniform(-1, 1);
    const double y = uniform(-1, 1);
    const double radius = (x * x) + (y * y);
    if (radius > 0 && radius < 1) return x * std::sqrt(-2 * std::log(radius) / radius);
  }
}

Index Random::weighted(std::span<const double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!(total > 0)) return below(std::ssize(weights));
  double remaining = uniform() * total;
  Index chosen = 0;
  for (Index i = 0; i < std::ssize(weights) && remaining >= 0; ++i) {
    if (weights[i] > 0) chosen = i;
    remaining -= weights[i];
  }
  return chosen;
}

std::vector<Index> Random::sample(Index population, Index count) {
  if (count >= population) return iota(population);
  // Floyd's algorithm on a bit set. It draws whichever are fewer, those taken or those left.
  const bool inverted = count > population / 2;
  std::vector<std::uint64_t> drawn((population + 63) / 64);
  for (Index last = inverted ? count : population - count; last < population; ++last) {
    const auto draw = static_cast<std::uint64_t>(below(last + 1));
    const std::uint64_t fresh = ((drawn[draw / 64] >> (draw % 64)) & 1U) != 0 ? last : draw;
    drawn[fresh / 64] |= std::uint64_t{1} << (fresh % 64);
  }
  std::vector<Index> taken(count);
  for (Index word = 0, filled = 0; filled < count; ++word) {
    for (std::uint64_t set = inverted ? ~drawn[word] : drawn[word]; set != 0 && filled < count; set &= set - 1) {
      taken[filled++] = (word * 64) + std::countr_zero(set);
    }
  }
  return taken;
}

}  // namespace coterie
