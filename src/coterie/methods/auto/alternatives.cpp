// The members are covered greedily: the next alternative starts from the member that adds most to their agreement with
// the nearest partition so far.

#include "coterie/methods/auto/alternatives.h"

#include <algorithm>

#include "coterie/base/random.h"
#include "coterie/consensus/functions/refine.h"
#include "coterie/methods/auto/tuning.h"
#include "coterie/validate/excerpt.h"
#include "coterie/validate/pairwise_agreement.h"

namespace coterie {

std::vector<Partition> alternatives_to(const Partition& answer, const Ensemble& members) {
  constexpr std::size_t kMaxAnswers = 3;
  constexpr int kRounds = 3;
  const std::vector<Index> excerpt = excerpt_of(members, answer);
  const Ensemble few = members.select(excerpt);
  std::vector<Partition> compared;
  for (const Labeling& member : few) compared.emplace_back(member.labels());
  const Matrix<double> agreement = pairwise_agreement(compared);

  std::vector<Partition> answers{answer};
  std::vector<double> covered(compared.size(), -1);
  std::vector<Partition> offered;
  const auto offer = [&](Partition partition) {
    for (std::size_t m = 0; m < compared.size(); ++m)
      covered[m] = std::max(covered[m], agreement_of(partition, compared[m]));
    offered.push_back(std::move(partition));
  };
  offer(Partition(labels_at(answer, excerpt)));
  std::vector<Index> starts = iota(members.size());
  while (answers.size() < kMaxAnswers) {
    std::erase_if(starts, [&](Index m) { return covered[m] >= kTuning.alternative_agreement; });
    if (starts.empty()) break;
    const Index start = std::ranges::max(starts, {}, [&](Index m) {
      double gain = 0;
      for (Index other = 0; other < members.size(); ++other)
        gain += std::max(0.0, agreement(m, other) - covered[other]);
      return gain;
    });
    std::erase(starts, start);
    const auto camp_in = [&](const Ensemble& all) {
      std::vector<Labeling> camp;
      for (Index m = 0; m < all.size(); ++m) {
        if (agreement(start, m) > std::max(covered[m], kTuning.min_agreement_in_camp)) camp.push_back(all[m]);
      }
      return Ensemble(std::move(camp));
    };
    const Ensemble camp = camp_in(few);
    if (static_cast<double>(camp.size()) < kTuning.alternative_share * static_cast<double>(members.size())) continue;
    const Partition proposed = refined(camp, compared[start], kRounds);
    const auto is_like = [&](const Partition& other) {
      return agreement_of(proposed, other) >= kTuning.alternative_agreement;
    };
    if (members[start].k() != answer.k() || std::ranges::any_of(offered, is_like)) continue;
    answers.push_back(refined(camp_in(members), Partition(members[start].labels()), kRounds));
    offer(Partition(labels_at(answers.back(), excerpt)));
  }
  return answers;
}

}  // namespace coterie
