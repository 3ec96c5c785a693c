#include "coterie/pipeline/given_consensus.h"

#include <cmath>

#include "coterie/base/message.h"
#include "coterie/pipeline/prepare.h"
#include "coterie/select_k/monti_rules.h"
#include "coterie/structure/structure.h"
#include "coterie/validate/consensus_statistics.h"

namespace coterie {
namespace {

/// The CDF alone, without the entropy.
ConsensusSpread spread_of_matrix(std::span<const double> matrix, Index objects) {
  constexpr int kBins = 100;
  // 100 times 0.07 is a little more than 7. No ratio of counts comes this close to the end of a bin without being on
  // it.
  constexpr double kRounding = 1e-9;
  std::vector<Index> pairs(kBins + 1);
  for (Index i = 0; i < objects; ++i) {
    for (const double share : matrix.subspan(i * objects, i)) {
      if (!(share >= 0 && share <= 1))
        throw InputError("out_of_range", message("a consensus must be from 0 to 1, not {}", share));
      ++pairs[static_cast<Index>(std::ceil((kBins * share) - kRounding))];
    }
  }
  ConsensusSpread spread;
  for (Index at_most = 0; const Index count : pairs) {
    at_most += count;
    spread.cdf.push_back(2 * static_cast<double>(at_most) / static_cast<double>(objects * (objects - 1)));
  }
  return spread;
}

}  // namespace

ConsensusScores score_given_consensus(std::span<const GivenConsensus> by_k) {
  ConsensusScores scores;
  double area_before = 0;
  for (int k = 2; const auto& [matrix, partition] : by_k) {
    const ConsensusSpread spread = spread_of_matrix(matrix, partition.size());
    const double area = spread.area();
    const double delta = area_before == 0 ? area : (area - area_before) / area_before;
    scores.candidates.push_back({.k = k++,
                                 .partition = partition,
                                 .scores = {{"area", area}, {"delta-area", delta}, {"pac", spread.pac()}},
                                 .stability = Stability{.cdf = spread.cdf}});
    area_before = area;
  }
  Remarks ignored;
  scores.suggested_k = rank_by_adjusted_pac(scores.candidates, by_k.front().partition.size(), ignored).front();
  return scores;
}

Structure monti_verdict(const Table& table, std::string_view distance) {
  Problem problem =
      prepare(table, {.preset = "monti", .k = 2, .members = 1, .distance = {{std::string(distance)}}}, {});
  return test_structure(problem.plan, &problem.objects, problem.remarks);
}

}  // namespace coterie
