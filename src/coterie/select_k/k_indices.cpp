#include "coterie/select_k/k_indices.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "coterie/base/parallel.h"
#include "coterie/base/text.h"
#include "coterie/consensus/consensus.h"
#include "coterie/consensus/functions/rows.h"
#include "coterie/ensemble/coassociation.h"
#include "coterie/methods/distance_setup.h"
#include "coterie/validate/internal.h"

namespace coterie {
namespace {

constexpr const char* kSilhouette = "silhouette";
constexpr const char* kBakerHubert = "baker-hubert";
constexpr const char* kHubertLevin = "hubert-levin";

/// The objects that the indices are taken on. The square and the sorted pairs take 8 bytes a cell each.
std::vector<Index> judged_objects(const Choice& choice) {
  const Index count = choice.candidates.front().partition.size();
  const Index most = std::min(std::max<Index>(3000, 10 * Index{choice.candidates.back().k}), objects_within_budget(24));
  if (count > most) choice.remarks.note(format_text("The indices for k were taken on a sample of {} objects.", most));
  return Random(*choice.recipe.seed).branch("indices").sample(count, most);
}

/// Several distances are added, each over its mean.
Matrix<double> data_distances(const Choice& choice, std::span<const Index> rows) {
  if (choice.objects == nullptr) refuse("--index-on data needs the data, and only labels were given");
  const Space space = space_of(choice.recipe, *choice.objects, choice.remarks);
  if (space.distances() == 1) return *space.among(space.proximities->front(), rows);
  Matrix<double> sum(std::ssize(rows), std::ssize(rows));
  for (const Proximity& proximity : *space.proximities) {
    const std::shared_ptr<const Matrix<double>> square = space.among(proximity, rows);
    const double mean = mean_distance(*square);
    if (mean == 0) continue;
    std::ranges::transform(sum.values(), square->values(), sum.values().begin(),
                           [&](double total, double distance) { return total + (distance / mean); });
  }
  return sum;
}

Matrix<double> distances_for(const Choice& choice, const Candidate& candidate, std::span<const Index> rows) {
  if (choice.recipe.index_on == "data") return data_distances(choice, rows);
  const Ensemble members = candidate.ensemble.select(rows);
  if (choice.recipe.index_on == "rows") return row_distances(members);
  return Coassociation(members).disagreements().tabulate();
}

/// Copies of an ensemble share their labels.
bool have_same_members(const Candidate& a, const Candidate& b) {
  const auto storage = [](const Labeling& member) { return &member.cluster_sizes(); };
  return std::ranges::equal(a.ensemble, b.ensemble, {}, storage, storage);
}

void score(const Choice& choice, bool by_widths, bool by_ranks) {
  const std::vector<Index> rows = judged_objects(choice);
  for (auto first = choice.candidates.begin(); first != choice.candidates.end();) {
    const auto last = std::find_if_not(first, choice.candidates.end(), [&](const Candidate& candidate) {
      return choice.recipe.index_on == "data" || have_same_members(*first, candidate);
    });
    const Matrix<double> square = distances_for(choice, *first, rows);
    const std::optional<RankedPairs> pairs = by_ranks ? std::optional(RankedPairs(square)) : std::nullopt;
    parallel_for("indices", last - first, [&](Index c) {
      Candidate& candidate = first[c];
      std::vector<Label> labels(rows.size());
      std::ranges::transform(rows, labels.begin(), [&](Index row) { return candidate.partition[row]; });
      const Partition partition(std::move(labels));
      if (by_widths) candidate.scores[kSilhouette] = silhouette(square, partition);
      if (pairs) candidate.scores[kBakerHubert] = pairs->baker_hubert(partition);
      if (pairs) candidate.scores[kHubertLevin] = pairs->hubert_levin(partition);
    });
    first = last;
  }
}

}  // namespace

int by_silhouette(const Choice& choice) {
  score(choice, true, false);
  return choice.highest(kSilhouette);
}

int by_baker_hubert(const Choice& choice) {
  score(choice, false, true);
  return choice.highest(kBakerHubert);
}

int by_hubert_levin(const Choice& choice) {
  score(choice, false, true);
  return choice.lowest(kHubertLevin);
}

int by_vote(const Choice& choice) {
  score(choice, true, true);
  const auto is_defined = [](const Candidate& candidate) { return !std::isnan(candidate.scores.at(kHubertLevin)); };
  std::vector<int> votes{choice.highest(kSilhouette), choice.highest(kBakerHubert)};
  if (std::ranges::any_of(choice.candidates, is_defined)) votes.push_back(choice.lowest(kHubertLevin));
  for (Candidate& candidate : choice.candidates) {
    candidate.scores["vote"] = static_cast<double>(std::ranges::count(votes, candidate.k));
  }
  choice.remarks.note(format_text("The silhouette votes for k = {}, Baker-Hubert for {}, and Hubert-Levin for {}.",
                                  votes[0], votes[1], votes.size() == 3 ? std::to_string(votes[2]) : "none"));
  return votes.size() == 3 && votes[1] == votes[2] ? votes[1] : votes[0];
}

}  // namespace coterie
