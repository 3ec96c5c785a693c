// Clustering on several distance matrices at once, with a learned weight for each (De Carvalho, Lechevallier and
// de Melo 2012). For each k the best of many random starts is the answer, and all of them serve as the ensemble
// that confidence is taken from. Each matrix is first divided by its mean, so that the weights can be compared.

#include <algorithm>
#include <cmath>

#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/base/text.h"
#include "coterie/cluster/multi_matrix.h"
#include "coterie/methods/distance_setup.h"
#include "coterie/methods/generation.h"

namespace coterie {
namespace {

Index sizes_tried(const Recipe& recipe) { return recipe.k->most - recipe.k->least + 1; }

void complete_de_carvalho(Recipe& recipe, const Table& table, Remarks&) {
  refuse_parts(recipe, {"base", "heuristics", "consensus"});
  if (recipe.scale == "auto") recipe.scale.reset();
  fill_blanks(recipe, {.scale = "standard",
                       .members = recipe.restarts.value_or(100),
                       .max_rounds = 100,
                       .k_rule = "silhouette",
                       .relevance = "local",
                       .prototype_size = 1});
  recipe.restarts = recipe.members;
  if (table.dissimilarities.empty()) fill_blanks(recipe, {.distance = {{"ichino-yaguchi"}}});
  require_index_on_data(recipe);
  if (Index{recipe.k->most} * *recipe.prototype_size > table.rows()) {
    refuse("{} prototypes of {} objects each need more than the {} rows; lower --prototype-size or -k", recipe.k->most,
           *recipe.prototype_size, table.rows());
  }
  if (sizes_tried(recipe) * *recipe.members > Ensemble::kMostMembers) {
    refuse("{} starts for each of {} values of k are more than {} in all; lower --members or narrow -k",
           *recipe.members, sizes_tried(recipe), Ensemble::kMostMembers);
  }
}

/// The matrices, on all the objects or on a sample.
struct Matrices {
  Space space;
  std::vector<Index> rows;
  std::vector<Matrix<double>> squares;
};

/// Every start reads all the matrices, so it is their total size that is bounded.
Index sample_size(const Recipe& recipe, const Space& space) {
  constexpr double kUsualCells = 32e6;
  const auto side = [&](double cells) {
    return static_cast<Index>(std::sqrt(cells / static_cast<double>(space.distances())));
  };
  const Index prototypes = Index{recipe.k->most} * *recipe.prototype_size;
  const Index affordable = side(static_cast<double>(memory_budget()) / (2 * sizeof(double)));
  if (affordable < std::min(space.size(), 4 * prototypes)) {
    refuse("the memory budget leaves {} matrices only {}; raise --max-memory, or join features with --groups",
           space.distances(), count_of(affordable, "object"));
  }
  return std::min({space.size(), affordable, std::max({side(kUsualCells), 10 * prototypes, Index{200}})});
}

Matrices matrices_of(const Recipe& recipe, const Objects& objects, Remarks& remarks) {
  Matrices matrices{space_of(recipe, objects, remarks)};
  Space& space = matrices.space;
  matrices.rows = Random(*recipe.seed).branch("exemplars").sample(space.size(), sample_size(recipe, space));
  if (std::ssize(matrices.rows) < space.size()) {
    remarks.note(format_text("The prototypes and weights were fitted to a sample of {} of the {} objects.",
                             matrices.rows.size(), space.size()));
  }
  if (!objects.incomplete.empty())
    remarks.note("Where a pair has no values to compare, a matrix holds its mean distance.");
  std::vector<Proximity> kept;
  for (Proximity proximity : *space.proximities) {
    Matrix<double> square = *space.among(proximity, matrices.rows);
    const double mean = mean_distance(square);
    // A matrix of zeros would freeze every weight.
    if (mean == 0) {
      remarks.note(format_text("Left out '{}', in which no two objects differ.", proximity.name));
      continue;
    }
    if (recipe.scale != "none") proximity.factor = 1 / mean;
    for (double& distance : square.values()) distance *= proximity.factor;
    kept.push_back(std::move(proximity));
    matrices.squares.push_back(std::move(square));
  }
  if (kept.empty()) refuse("no two objects differ in any of the matrices");
  space.proximities = std::make_shared<const std::vector<Proximity>>(std::move(kept));
  return matrices;
}

Labeling grow_start(const Recipe& recipe, const Matrices& matrices, int k, Index start) {
  const Weighting weighting = recipe.relevance == "local"    ? Weighting::local
                              : recipe.relevance == "global" ? Weighting::global
                                                             : Weighting::none;
  MultiMatrixResult fit =
      cluster_on_matrices(matrices.squares, k, {weighting, *recipe.prototype_size, *recipe.max_rounds},
                          Random(*recipe.seed).branch("k", k).branch("start", start));
  const Space& space = matrices.space;
  Member member{.base = *recipe.preset, .k = k, .evidence = {fit.loss}, .proximities = space.proximities};
  member.relevance = std::move(fit.weights);
  for (Label c = 0; c < k; ++c) {
    for (const Index e : fit.prototypes.row(c)) {
      member.exemplars.push_back(matrices.rows[e]);
      member.exemplar_labels.push_back(c);
    }
  }
  if (std::ssize(matrices.rows) < space.size()) fit.labels = label_by_distances(member, space.table, space.table);
  return Labeling(fit.labels, std::make_shared<const Member>(std::move(member)));
}

Growth de_carvalho_growth(const Recipe& recipe, const Objects& objects, Remarks& remarks) {
  const auto matrices = std::make_shared<const Matrices>(matrices_of(recipe, objects, remarks));
  return {sizes_tried(recipe) * *recipe.members, [&recipe, matrices](Index job) {
            const auto k = static_cast<int>(recipe.k->least + (job / *recipe.members));
            return std::vector{grow_start(recipe, *matrices, k, job % *recipe.members)};
          }};
}

/// The start's weights, in the partition's order of clusters.
Relevance relevance_of(const Labeling& start, const Partition& partition) {
  const Member& member = *start.member();
  Relevance relevance{names_of(*member.proximities), {partition.k(), member.relevance.columns()}};
  for (Label c = 0; c < partition.k(); ++c) {
    const Index first = std::ranges::find(partition.labels(), c) - partition.labels().begin();
    std::ranges::copy(member.relevance.row(start.given_labels()[start[first]]), relevance.weights.row(c).begin());
  }
  return relevance;
}

std::vector<Candidate> propose_de_carvalho(const Recipe& recipe, const Ensemble& members, Remarks&) {
  std::vector<Candidate> candidates;
  for (int k = recipe.k->least; k <= recipe.k->most; ++k) {
    std::vector<Labeling> starts;
    std::ranges::copy_if(members, std::back_inserter(starts),
                         [&](const Labeling& start) { return start.member()->k == k; });
    // The best comes first. A start that lost a cluster is discarded, unless every one did.
    std::ranges::stable_sort(starts, {},
                             [](const Labeling& start) { return std::pair(-start.k(), start.member()->evidence[0]); });
    std::erase_if(starts, [most = starts[0].k()](const Labeling& start) { return start.k() < most; });
    Candidate& candidate = candidates.emplace_back(Candidate{k, Partition(starts[0].labels())});
    candidate.relevance = relevance_of(starts[0], candidate.partition);
    candidate.ensemble = Ensemble(std::move(starts));
  }
  return candidates;
}

}  // namespace

constexpr Preset kDeCarvalho{"de-carvalho", complete_de_carvalho, de_carvalho_growth, propose_de_carvalho};

}  // namespace coterie
