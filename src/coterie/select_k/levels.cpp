#include "coterie/select_k/levels.h"

#include <algorithm>

#include "coterie/result/parts.h"
#include "coterie/validate/agreement.h"

namespace coterie {

std::vector<int> distinct_levels(const Result& result) {
  constexpr std::size_t kMaxLevels = 3;
  constexpr double kMaxAdjustedRand = 0.75;
  // Partitions into many clusters differ in their details even where they show the same scale.
  constexpr int kManyClusters = 12;
  constexpr double kMinRatio = 1.5;
  const auto partition = [&](int k) -> const Partition& { return candidate_at(result.candidates, k).partition; };
  std::vector<int> levels{result.chosen_k};
  // A scale on which most trials agree is a level, however unlike the answer it is.
  constexpr double kClearAgreement = 0.8;
  std::vector<int> ranking = result.k_ranking;
  std::ranges::stable_sort(ranking, std::greater(), [&](int k) {
    const std::map<std::string, double>& scores = candidate_at(result.candidates, k).scores;
    return scores.contains("agreement") && scores.at("agreement") >= kClearAgreement ? scores.at("agreement") : 0;
  });
  for (const int k : ranking) {
    const auto differs = [&](int level) {
      const int fewer = std::min(partition(level).k(), partition(k).k());
      const int more = std::max(partition(level).k(), partition(k).k());
      return (fewer < kManyClusters ? more > fewer : more >= kMinRatio * fewer) &&
             adjusted_rand(Contingency(partition(level), partition(k))) < kMaxAdjustedRand;
    };
    if (levels.size() < kMaxLevels && partition(k).k() > 1 && std::ranges::all_of(levels, differs)) levels.push_back(k);
  }
  return levels;
}

}  // namespace coterie
