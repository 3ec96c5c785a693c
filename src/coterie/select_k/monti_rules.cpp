#include <algorithm>
#include <cmath>
#include <limits>

#include "coterie/base/parallel.h"
#include "coterie/base/text.h"
#include "coterie/data/copula.h"
#include "coterie/methods/generation.h"
#include "coterie/methods/monti/monti.h"
#include "coterie/methods/monti/monti_scores.h"
#include "coterie/plan/jobs.h"

namespace coterie {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The run whose consensus matrices the rules read.
Recipe stability_recipe(const Choice& choice) {
  const Recipe& own = choice.recipe;
  if (own.preset == kMonti.name) {
    Recipe recipe = own;
    // The objects that were never drawn are gone, and the chances no longer match the rest.
    if (own.item_chances && std::ssize(*own.item_chances) != choice.objects->size()) recipe.item_chances.reset();
    return recipe;
  }
  const Table& table = choice.objects->table;
  const bool on_features = table.dissimilarities.empty();
  Recipe recipe{
      .preset = "monti", .k = own.k, .seed = own.seed, .members = 100, .base = {{on_features ? "kmeans" : "pam"}}};
  kMonti.complete(recipe, table, choice.remarks);
  return recipe;
}

std::vector<Candidate> run_for_scores(const Recipe& recipe, const Objects& objects) {
  Remarks unheard;
  const Growth growth = monti_growth(recipe, objects, unheard);
  std::vector<Candidate> candidates = candidates_by_k(recipe, Ensemble(grow(growth, 0, growth.jobs)));
  score_consensus(candidates, recipe, unheard);
  return candidates;
}

void provide_scores(const Choice& choice) {
  if (choice.candidates.front().stability) return;
  const Recipe recipe = stability_recipe(choice);
  choice.remarks.note(
      format_text("The rule {} read the consensus of {} on {} subsamples for each k, as under --preset monti.",
                  *choice.recipe.k_rule, recipe.base->front(), *recipe.members));
  std::vector<Candidate> scored = run_for_scores(recipe, *choice.objects);
  for (std::size_t i = 0; i < scored.size(); ++i) choice.candidates[i].scores.merge(scored[i].scores);
}

/// The clusters that are more than a few outliers.
Index sizeable_clusters(const Partition& partition) {
  const Index least = std::max<Index>(3, partition.size() / (Index{10} * partition.k()));
  return std::ranges::count_if(partition.cluster_sizes(), [&](Index size) { return size >= least; });
}

/// The k of greatest merit. Two clean halves may each split cleanly, and so may an outlier: a tie goes to the first k
/// with the most sizeable clusters. One cluster is stable on any data, and so are clusters of single objects; so k
/// runs from 2 to a third of the objects, if the range allows.
template <class Merit>
int best_by(const Choice& choice, Merit merit) {
  int best_k = std::max(2, choice.candidates.front().k);
  std::pair<double, Index> best{-kInfinity, 0};
  const Index most = std::max<Index>(best_k, choice.objects->size() / 3);
  if (most < choice.candidates.back().k) {
    choice.remarks.note(
        format_text("On so few objects any k above {} looks stable, so the rule passed over those.", most));
  }
  for (const Candidate& candidate : choice.candidates) {
    if (candidate.k < 2 || candidate.k > most) continue;
    if (const std::pair value{merit(candidate), sizeable_clusters(candidate.partition)}; value > best) {
      best = value;
      best_k = candidate.k;
    }
  }
  return best_k;
}

/// A row for each feature. Correlations between objects need the features' means, which the encoded ones have lost.
Matrix<float> scaled_features(const Objects& objects) {
  const Table table = objects.encoding.scaled(objects.table);
  Matrix<float> features(std::ssize(table.columns), objects.size());
  for (Index j = 0; j < features.rows(); ++j) {
    for (Index i = 0; i < features.columns(); ++i) features(j, i) = static_cast<float>(table.columns[j].values[i]);
  }
  return features;
}

Objects objects_of(const Matrix<float>& features) {
  Table table;
  for (Index j = 0; j < features.rows(); ++j) {
    table.columns.push_back({.values = std::vector<double>(features.row(j).begin(), features.row(j).end())});
  }
  Encoding encoding = Encoding::fit(table, Scale::none);
  return {std::move(table), std::move(encoding)};
}

double log_entropy(const Candidate& candidate) { return std::log(std::max(candidate.scores.at("entropy"), 1e-4)); }

void record_rcsi(Candidate& candidate, std::span<const double> references) {
  const auto count = static_cast<double>(references.size());
  const double own = log_entropy(candidate);
  double mean = 0;
  double squares = 0;
  double as_stable = 0;
  for (const double reference : references) mean += reference / count;
  for (const double reference : references) {
    squares += (reference - mean) * (reference - mean);
    as_stable += reference <= own ? 1 : 0;
  }
  candidate.scores["rcsi"] = mean - own;
  candidate.scores["rcsi-error"] = std::sqrt(squares / (count - 1) / count);
  candidate.scores["rcsi-p"] = (1 + as_stable) / (1 + count);
}

}  // namespace

int by_pac(const Choice& choice) {
  provide_scores(choice);
  return best_by(choice, [](const Candidate& candidate) { return -candidate.scores.at("pac"); });
}

int by_delta_area(const Choice& choice) {
  provide_scores(choice);
  return best_by(choice, [&](const Candidate& candidate) {
    if (candidate.k == choice.candidates.back().k) return -1.0;
    // Gains under 1% are all alike, so that chance among them makes no elbow.
    double later = 0.01;
    for (const Candidate& other : choice.candidates) {
      if (other.k > candidate.k) later = std::max(later, other.scores.at("delta-area"));
    }
    return candidate.scores.at("delta-area") / later;
  });
}

Job rcsi_job(const Recipe& recipe, const Objects& objects) {
  const auto features = std::make_shared<const Matrix<float>>(scaled_features(objects));
  // The reference looks into the features, so the job keeps both.
  return [&recipe, features, reference = GaussianReference(*features)](Index table) {
    const Objects drawn = objects_of(reference.draw(Random(*recipe.seed).branch("rcsi", table)));
    JobOutput output;
    for (const Candidate& candidate : run_for_scores(recipe, drawn)) output.numbers.push_back(log_entropy(candidate));
    return output;
  };
}

int by_rcsi(const Choice& choice) {
  provide_scores(choice);
  const Recipe recipe = stability_recipe(choice);
  Matrix<double> entropies(std::ssize(choice.candidates), *choice.recipe.null_tables);
  const std::vector<JobOutput> tables = run_jobs("rcsi", {Batch::Kind::rcsi, recipe}, *choice.objects,
                                                 entropies.columns(), rcsi_job(recipe, *choice.objects));
  for (Index table = 0; table < entropies.columns(); ++table) {
    for (Index i = 0; i < entropies.rows(); ++i) entropies(i, table) = tables[table].numbers[i];
  }
  for (Index i = 0; i < entropies.rows(); ++i) record_rcsi(choice.candidates[i], entropies.row(i));
  return best_by(choice, [](const Candidate& candidate) {
    // Only the floor under the entropy keeps the index of a perfect consensus finite, and it should rank nothing.
    return candidate.scores.at("entropy") == 0 ? kInfinity : candidate.scores.at("rcsi");
  });
}

}  // namespace coterie
