#pragma once

#include <functional>
#include <span>
#include <vector>

#include "coterie/base/random.h"
#include "coterie/search/search.h"

namespace coterie {

inline constexpr int kChromosomeBits = 12;

/// Sets the fitness of every individual of a generation, counted from 0.
using Scorer = std::function<void(std::span<Individual> individuals, int generation)>;

/// The paper's genetic algorithm. Couples are drawn uniformly and crossed at one point, the children mutate, and
/// the fittest of parents and children survive, keeping their scores. Returns every population.
[[nodiscard]] std::vector<std::vector<Individual>> evolve(const SearchOptions& options, Random random,
                                                          const Scorer& score);

}  // namespace coterie
