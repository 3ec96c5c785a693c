#include "coterie/methods/weighted_consensus.h"

#include <algorithm>

#include "coterie/data/weights.h"
#include "coterie/validate/confidence.h"

namespace coterie {

std::vector<double> weights_in(std::span<const double> weights, std::span<const Index> rows) {
  if (weights.empty() || rows.empty()) return {weights.begin(), weights.end()};
  std::vector<double> chosen(rows.size());
  std::ranges::transform(rows, chosen.begin(), [&](Index row) { return weights[row]; });
  return chosen;
}

std::vector<Candidate> propose_by_weight(const Plan& plan, const Ensemble& members, std::span<const double> weights,
                                         Remarks& remarks) {
  const Method& method = *plan.method;
  if (weights.empty() || !plan.consensus || method.selects_members_for_each_k() || method.is_subsampling())
    return method.propose(plan, members, remarks);
  Random random = Random(plan.seed).branch("weighted consensus");
  const std::vector<Index> rows = weighted_rows(weights, random);
  std::vector<Candidate> candidates = method.propose(plan, members.select(rows), remarks);
  for (Candidate& candidate : candidates) {
    std::vector<Label> labels(members.objects(), kNoLabel);
    for (Index i = 0; i < std::ssize(rows); ++i) labels[rows[i]] = candidate.partition[i];
    candidate.partition = label_the_rest(members, Partition(std::move(labels)));
    candidate.ensemble = members;
    candidate.tree.reset();  // Its leaves were the draws.
  }
  return candidates;
}

}  // namespace coterie
