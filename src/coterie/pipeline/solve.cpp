#include "coterie/pipeline/solve.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/diagnostics/dominant_features.h"
#include "coterie/methods/generation.h"
#include "coterie/methods/monti/monti.h"
#include "coterie/model/model.h"
#include "coterie/plan/jobs.h"
#include "coterie/result/min_cluster_size.h"
#include "coterie/select_k/k_rules.h"
#include "coterie/select_k/structure.h"
#include "coterie/validate/confidence.h"

namespace coterie {
namespace {

/// On more objects, k is chosen on a sample of this many, and only the winner is fitted to them all.
Index most_to_choose_on(const Recipe& recipe) {
  // Chances belong to the rows of the whole table.
  if (recipe.item_chances) return std::ssize(*recipe.item_chances);
  return std::max<Index>(recipe.preset == kMonti.name ? kMostForMonti : 5000, Index{50} * recipe.k->most);
}

/// The objects that at least one member labels; empty if that is all of them.
std::vector<Index> labelled_objects(const Ensemble& members) {
  const auto complete = [](const Labeling& member) { return member.labelled() == member.size(); };
  if (std::any_of(members.begin(), members.end(), complete)) return {};
  std::vector<char> labelled(members.objects());
  for (const Labeling& member : members) {
    member.visit([&](auto labels) {
      for (std::size_t i = 0; i < labels.size(); ++i) labelled[i] |= Labeling::is_missing(labels[i]) ? 0 : 1;
    });
  }
  std::vector<Index> objects = iota(members.objects());
  if (std::erase_if(objects, [&](Index i) { return labelled[i] == 0; }) == 0) objects.clear();
  return objects;
}

Partition spread(const Partition& partition, const std::vector<Index>& rows, Index count) {
  std::vector<Label> labels(count, kNoLabel);
  for (Index i = 0; i < partition.size(); ++i) labels[rows[i]] = partition[i];
  return Partition(std::move(labels));
}

/// Proposes for every k of the recipe, and chooses among them.
void choose(Result& result, const Recipe& recipe, Ensemble members, const Objects* objects) {
  if (members.size() == 0) refuse("no member labels any object");
  const std::vector<Index> labelled = labelled_objects(members);
  std::optional<Objects> remaining;
  if (!labelled.empty()) {
    result.remarks.warn(format_text("{} that no member labels got no cluster.",
                                    count_of(members.objects() - std::ssize(labelled), "object")));
    members = members.select(labelled);
    if (objects != nullptr) objects = &remaining.emplace(objects->select(labelled));
    (void)feasible_k(recipe.k->most, members.objects(), members.objects(), "labelled object");
  }
  result.candidates = recipe.preset ? preset_of(recipe).propose(recipe, members, result.remarks)
                                    : propose_by_consensus(recipe, members, result.remarks);
  for (Candidate& candidate : result.candidates) {
    dissolve_small_clusters(candidate, recipe.min_cluster_size.value_or(1));
  }
  result.candidate_rows = labelled;
  result.chosen_k = recipe.k->least;
  result.structure.reason = "k was given";
  if (recipe.k->is_single()) return;
  const Choice choice{recipe, result.candidates, objects, result.remarks};
  result.structure = test_structure(choice);
  result.chosen_k = named(k_rules(), *recipe.k_rule, "rule for k").choose(choice);
  // No rule can score one cluster; the verdict can.
  if (recipe.k->least == 1 && result.structure.found == false) result.chosen_k = 1;
}

/// Makes the chosen candidate the answer for `count` objects.
void adopt(Result& result, Index count) {
  const Candidate& winner = result.candidates[result.chosen_k - result.candidates.front().k];
  report_progress("confidence", 0, 1);
  result.partition = winner.partition;
  result.confidence = confidence(winner.ensemble, winner.partition);
  result.ensemble = winner.ensemble;
  result.tree = winner.tree;
  result.relevance = winner.relevance;
  const Recipe& recipe = result.recipe;
  if (recipe.preset && preset_of(recipe).describe != nullptr) {
    preset_of(recipe).describe(recipe, winner.ensemble, result.remarks);
  }
  result.remarks.add(winner.remarks);
  if (winner.partition.k() < winner.k) {
    result.remarks.warn(format_text(
        "The consensus has {} where {} were asked for: the members support no more{}.",
        count_of(winner.partition.k(), "cluster"), winner.k,
        recipe.min_cluster_size ? format_text(" of at least {}", count_of(*recipe.min_cluster_size, "object")) : ""));
  }
  if (winner.ensemble.has_missing() && winner.ensemble.objects() > kMaxExactWithMissingLabels) {
    result.remarks.note(
        "With missing labels on so many objects, confidence comes from summed counts, not mean shares.");
  }
  const std::vector<Index> rows = std::exchange(result.candidate_rows, {});
  spread(result, rows, count);
}

/// Runs `stage(result, recipe, rows)`, which chooses among all `count` objects or, if given, those rows.
template <class Stage>
Result choose_and_adopt(const Recipe& recipe, Index count, Remarks remarks, Stage stage) {
  if (const Index least = recipe.min_cluster_size.value_or(0); least * recipe.k->least > count) {
    refuse("cannot form {} of at least {} objects from {}; lower --min-cluster-size",
           count_of(recipe.k->least, "cluster"), least, count);
  }
  Result result{.recipe = recipe, .remarks = std::move(remarks)};
  if (recipe.k->is_single() || count <= most_to_choose_on(recipe)) {
    stage(result, recipe, {});
    adopt(result, count);
    return result;
  }
  const std::vector<Index> sample = Random(*recipe.seed).branch("choice").sample(count, most_to_choose_on(recipe));
  Result trial;
  Recipe in_proportion = recipe;
  if (recipe.min_cluster_size) {
    in_proportion.min_cluster_size = static_cast<int>(*recipe.min_cluster_size * std::ssize(sample) / count);
  }
  stage(trial, in_proportion, sample);
  result.remarks.note(format_text("k was chosen on a sample of {} of the {} objects.", sample.size(), count));
  // Notes on the trial's members would only contradict those on the final ones.
  result.remarks.add({.warnings = trial.remarks.warnings});
  Recipe settled = recipe;
  settled.k = trial.chosen_k;
  stage(result, settled, {});
  adopt(result, count);
  result.structure = std::move(trial.structure);
  result.candidates = std::move(trial.candidates);
  result.candidate_rows = trial.candidate_rows.empty() ? iota(std::ssize(sample)) : trial.candidate_rows;
  for (Index& row : result.candidate_rows) row = sample[row];
  return result;
}

}  // namespace

std::vector<Labeling> grow_here(const Recipe& recipe, const Objects& objects, Remarks& remarks) {
  const Growth growth = preset_of(recipe).growth(recipe, objects, remarks);
  const auto job = [&](Index number) { return JobOutput{.members = growth.grow(number)}; };
  std::vector<Labeling> members;
  for (JobOutput& output : run_jobs("members", {Batch::Kind::members, recipe}, objects, growth.jobs, job)) {
    std::ranges::move(output.members, std::back_inserter(members));
  }
  return members;
}

Result solve(const Table& table, const Problem& problem, const Grower& grower) {
  const auto stage = [&](Result& result, const Recipe& recipe, const std::vector<Index>& rows) {
    std::optional<Objects> sample;
    const Objects& objects = rows.empty() ? problem.objects : sample.emplace(problem.objects.select(rows));
    choose(result, recipe, Ensemble(grower(recipe, objects, result.remarks)), &objects);
  };
  Result result = choose_and_adopt(problem.recipe, problem.objects.size(), problem.remarks, stage);
  warn_of_dominant_features(problem.objects, result.partition, result.remarks);
  result.model = fit_model(problem, result);
  spread(result, problem.rows, table.rows());
  result.scores = truth_scores(table, result.partition);
  return result;
}

Result solve(const Ensemble& members, const Recipe& recipe, Remarks remarks) {
  const auto stage = [&](Result& result, const Recipe& current, const std::vector<Index>& rows) {
    choose(result, current, rows.empty() ? members : members.select(rows), nullptr);
  };
  return choose_and_adopt(recipe, members.objects(), std::move(remarks), stage);
}

Partition consensus_of(const Ensemble& members, const Recipe& recipe) {
  Result result;
  choose(result, recipe, members, nullptr);
  const Partition& partition = result.candidates.front().partition;
  return result.candidate_rows.empty() ? partition : spread(partition, result.candidate_rows, members.objects());
}

void spread(Result& result, const std::vector<Index>& rows, Index count) {
  if (rows.empty()) return;
  std::vector<Index> sources(count, -1);
  std::vector<double> confidence(count, std::nan(""));
  for (Index i = 0; i < std::ssize(rows); ++i) {
    sources[rows[i]] = i;
    confidence[rows[i]] = result.confidence[i];
  }
  result.partition = spread(result.partition, rows, count);
  result.confidence = std::move(confidence);
  result.ensemble = result.ensemble.select(sources);
  if (result.tree) result.tree = std::make_shared<const Dendrogram>(result.tree->of_sample(rows));
  if (result.candidate_rows.empty()) result.candidate_rows = iota(std::ssize(rows));
  for (Index& row : result.candidate_rows) row = rows[row];
}

}  // namespace coterie
