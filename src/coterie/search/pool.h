#pragma once

#include <span>
#include <string>
#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/search/search.h"

namespace coterie {

/// What a pool of chromosomes says of the heuristics, as Hadjitodorov and Kuncheva (2007) analyse theirs. Like the
/// paper, it treats the chromosomes as independent draws, which relatives are not: the intervals are too narrow.
struct PoolAnalysis {
  /// A share of the pool, with its 95% interval p ± 1.96 sqrt(p (1 - p) / n), kept within [0, 1].
  struct Share {
    std::vector<std::string> heuristics;
    double share;
    double lower;
    double upper;
    double by_chance;  ///< What fair coins would give.
  };

  Index chromosomes = 0;
  std::vector<Share> shares;  ///< For each heuristic, of the chromosomes that select it.

  /// How many chromosomes select 0, 1, ..., 7 heuristics, tested against Binomial(7, 1/2) on 7 degrees of freedom.
  std::vector<Index> counts;
  std::vector<double> expected_counts;
  double chi_squared = 0;
  double p_value = 1;

  /// The commonest combination of each size from 1 to 7 that occurs, as a share of the whole pool.
  std::vector<Share> combinations;

  Matrix<double> correlations;  ///< Pearson's, between the heuristics' bits; NaN for a bit that never varies.
};

/// Refuses an empty pool, and a chromosome that is not twelve 0s and 1s.
[[nodiscard]] PoolAnalysis analyse_pool(std::span<const Individual> pool);

/// The chromosomes of several searches' histories: their last populations, or those after every generation.
using History = std::vector<std::vector<Individual>>;
[[nodiscard]] std::vector<Individual> last_populations(std::span<const History> searches);
[[nodiscard]] std::vector<Individual> all_populations(std::span<const History> searches);

}  // namespace coterie
