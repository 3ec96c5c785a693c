#include "coterie/methods/method.h"

#include <array>

#include "coterie/consensus/consensus.h"

namespace coterie {

std::span<const Preset> presets() {
  static const std::array all{kAutomatic, kHadjitodorov, kPelka, kMonti, kDeCarvalho, kSingleMethod};
  return all;
}

std::vector<Candidate> propose_by_consensus(const Recipe& recipe, const Ensemble& members, Remarks& remarks) {
  const ConsensusOptions options{*recipe.k, *recipe.restarts, Random(*recipe.seed).branch("consensus")};
  Consensus consensus = find_consensus(*recipe.consensus, members, options, remarks);
  std::vector<Candidate> candidates;
  for (Partition& partition : consensus.partitions) {
    const int k = recipe.k->least + static_cast<int>(candidates.size());
    candidates.push_back({.k = k, .partition = std::move(partition), .ensemble = members, .tree = consensus.tree});
    candidates.back().remarks = consensus.remarks[k];
  }
  return candidates;
}

}  // namespace coterie
