#include "coterie/pipeline/solve.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/config/resolve.h"
#include "coterie/diagnostics/dominant_features.h"
#include "coterie/methods/method.h"
#include "coterie/model/model.h"
#include "coterie/pipeline/budget.h"
#include "coterie/pipeline/views.h"
#include "coterie/pipeline/weighted_consensus.h"
#include "coterie/result/min_cluster_size.h"
#include "coterie/result/parts.h"
#include "coterie/select_k/k_rules.h"
#include "coterie/select_k/levels.h"
#include "coterie/structure/structure.h"
#include "coterie/validate/confidence.h"

namespace coterie {
namespace {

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

Partition expanded(const Partition& partition, const std::vector<Index>& rows, Index count) {
  std::vector<Label> labels(count, kNoLabel);
  for (Index i = 0; i < partition.size(); ++i) labels[rows[i]] = partition[i];
  return Partition(std::move(labels));
}

/// Chooses among the result's candidates.
void choose_candidate(Result& result, const Plan& plan, const Objects* objects) {
  const auto weights = objects != nullptr ? std::span(objects->table.weights) : std::span<const double>();
  for (Candidate& candidate : result.candidates)
    dissolve_small_clusters(candidate, plan.min_cluster_size, plan.min_cluster_share, weights);
  if (!plan.k_selection) {
    result.chosen_k = plan.k.least;
    return;
  }
  result.k_ranking = rank_candidates({plan, result.candidates, objects, result.remarks});
  // No rule can score a single cluster, so only the test for structure can choose k = 1.
  result.chosen_k = plan.k.least == 1 && result.structure.found == false ? 1 : result.k_ranking.front();
}

/// Proposes a partition for every k of the plan, and chooses among them. `weights` stand in for those of the objects.
void propose_and_choose(Result& result, const Plan& plan, Ensemble members, const Objects* objects,
                        std::vector<double> weights = {}) {
  if (members.size() == 0) throw InputError("no_members", "no member labels any object");
  const std::vector<Index> labelled = labelled_objects(members);
  std::optional<Objects> remaining;
  if (!labelled.empty()) {
    result.remarks.warn("unlabelled_objects", message("{} that no clustering labels got no cluster.",
                                                      count_of(members.objects() - std::ssize(labelled), "object")));
    members = members.select(labelled);
    weights = weights_in(weights, labelled);
    if (objects != nullptr) objects = &remaining.emplace(objects->select(labelled));
    (void)feasible_k(plan.k.most, members.objects(), members.objects(), "labelled object");
  }
  if (objects != nullptr) weights = objects->table.weights;
  result.candidates = propose_by_weight(plan, members, weights, result.remarks);
  result.candidate_rows = labelled;
  choose_candidate(result, plan, objects);
}

/// Makes the chosen candidate the answer for `count` objects.
void adopt_chosen(Result& result, const Plan& plan, Index count) {
  const Candidate& winner = candidate_at(result.candidates, result.chosen_k);
  report_progress("confidence", 0, 1);
  result.partition = winner.partition;
  result.confidence = confidence(winner.ensemble, winner.partition);
  result.ensemble = winner.ensemble;
  result.tree = winner.tree;
  result.relevance = winner.relevance;
  result.remarks.add(winner.remarks);
  for (const int k : distinct_levels(result)) result.levels.push_back(candidate_at(result.candidates, k).partition);
  if (winner.partition.k() < winner.k) {
    result.remarks.warn(
        "fewer_clusters",
        message("The answer has {} where {} were asked for: the clusterings in the ensemble support no more{}.",
                count_of(winner.partition.k(), "cluster"), winner.k,
                min_size_in_words(plan.min_cluster_size, plan.min_cluster_share)));
  }
  if (winner.ensemble.has_missing() && winner.ensemble.objects() > kMaxExactWithMissingLabels) {
    result.remarks.note(
        "approximate_confidence",
        "The confidence is approximate, since the exact one is too slow for so many objects with missing labels.");
  }
  const std::vector<Index> rows = std::exchange(result.candidate_rows, {});
  expand_to_all_rows(result, rows, count);
}

/// Gets the members for some rows or, if none are given, for all, and calls `propose_and_choose` on them.
using Pass = std::function<void(Result& result, const Plan& plan, const std::vector<Index>& rows)>;

Plan for_sample(Plan plan, Index sampled, Index count) {
  plan.min_cluster_size = static_cast<int>(plan.min_cluster_size * sampled / count);
  return plan;
}

/// Gives an answer for one k the candidates and the ranking by which that k was chosen. They cover the rows `sample`
/// or, if there are none, all `count` objects.
void keep_choice(Result& result, Result choice, const std::vector<Index>& sample, Index count) {
  add_warnings(result.remarks, choice.remarks);
  if (sample.empty()) {
    // The answer itself takes the place of the first attempt at its k.
    Candidate& attempt = candidate_at(choice.candidates, choice.chosen_k);
    result.candidates.front().scores = std::move(attempt.scores);
    attempt = std::move(result.candidates.front());
  } else {
    result.remarks.note("k_chosen_on_sample",
                        message("k was chosen on a sample of {} of the {} objects.", sample.size(), count));
    result.candidate_rows = choice.candidate_rows.empty() ? iota(std::ssize(sample)) : choice.candidate_rows;
    for (Index& row : result.candidate_rows) row = sample[row];
  }
  result.candidates = std::move(choice.candidates);
  result.k_ranking = std::move(choice.k_ranking);
}

/// Chooses k in a pass over a sample, and then makes a pass over all `count` objects for that k alone.
void solve_by_sample(Result& result, const Plan& plan, Index count, const Pass& pass) {
  const std::vector<Index> sample =
      Random(plan.seed).branch("choice").sample(count, plan.method->max_objects_to_choose_k(plan));
  Result choice;
  pass(choice, for_sample(plan, std::ssize(sample), count), sample);
  pass(result, plan.with_k(choice.chosen_k), {});
  adopt_chosen(result, plan, count);
  keep_choice(result, std::move(choice), sample, count);
}

/// The same in a method's own pilot, which also gives the other levels for all the objects.
void solve_by_pilot(Result& result, const Plan& plan, const Objects& objects, PilotRun& run) {
  Result choice{.chosen_k = plan.k.least, .structure = result.structure};
  if (plan.k_selection) {
    choice.candidates = run.candidates(choice.remarks);
    choose_candidate(choice, for_sample(plan, run.sample().size(), objects.size()), &run.sample());
  }
  propose_and_choose(result, plan.with_k(choice.chosen_k), run.members(choice.chosen_k), &objects);
  adopt_chosen(result, plan, objects.size());
  if (!plan.k_selection) return;
  keep_choice(result, std::move(choice), run.sample_rows(), objects.size());
  for (const int k : distinct_levels(result)) {
    if (k != result.chosen_k) result.levels.push_back(run.extend(candidate_at(result.candidates, k)));
  }
}

Result start_result(const Plan& plan, Index count, Remarks remarks) {
  if (Index{plan.min_cluster_size} * plan.k.least > count || plan.min_cluster_share * plan.k.least > 1 + 1e-9) {
    throw InputError("too_few_rows", message("cannot form {}{} from {}; lower {}", count_of(plan.k.least, "cluster"),
                                             min_size_in_words(plan.min_cluster_size, plan.min_cluster_share), count,
                                             option("min_cluster_size")));
  }
  return {.recipe = plan.recipe(), .remarks = std::move(remarks)};
}

void solve_in_passes(Result& result, const Plan& plan, Index count, const Pass& pass) {
  if (plan.k_selection && count > plan.method->max_objects_to_choose_k(plan)) {
    solve_by_sample(result, plan, count, pass);
  } else {
    pass(result, plan, {});
    adopt_chosen(result, plan, count);
  }
}

}  // namespace

Result solve(const Table& table, const Problem& problem) {
  const MemoryScope held = hold_memory(table, problem);
  Remarks remarks = problem.remarks;
  const Structure structure = test_structure(problem.plan, &problem.objects, remarks);
  const auto pass = [&](Result& result, const Plan& plan, const std::vector<Index>& rows) {
    result.structure = structure;
    std::optional<Objects> sample;
    const Objects& objects = rows.empty() ? problem.objects : sample.emplace(problem.objects.select(rows));
    propose_and_choose(result, plan, Ensemble(fit_members(plan, objects, result.remarks)), &objects);
  };
  Result result = start_result(problem.plan, problem.objects.size(), std::move(remarks));
  result.structure = structure;
  if (const std::unique_ptr<PilotRun> run = problem.plan.method->start(problem.plan, problem.objects, result.remarks)) {
    solve_by_pilot(result, problem.plan, problem.objects, *run);
  } else {
    solve_in_passes(result, problem.plan, problem.objects.size(), pass);
  }
  warn_at_top_of_range(problem.plan, &problem.objects, result);
  problem.plan.method->finish(problem.plan, &problem.objects, result);
  add_view_members(problem, result);
  warn_of_dominant_features(problem.objects, result.partition, result.remarks);
  result.model = fit_model(problem, result);
  expand_to_all_rows(result, problem.rows, table.rows());
  result.scores = truth_scores(table, result.partition);
  return result;
}

Result solve(const Ensemble& members, const Plan& plan, Remarks remarks, std::span<const double> weights) {
  const MemoryScope held = hold_memory(members);
  const auto pass = [&](Result& result, const Plan& current, const std::vector<Index>& rows) {
    propose_and_choose(result, current, rows.empty() ? members : members.select(rows), nullptr,
                       weights_in(weights, rows));
  };
  Result result = start_result(plan, members.objects(), std::move(remarks));
  solve_in_passes(result, plan, members.objects(), pass);
  result.structure = test_structure(plan, nullptr, result.remarks);
  warn_at_top_of_range(plan, nullptr, result);
  plan.method->finish(plan, nullptr, result);
  return result;
}

Partition consensus_of(const Ensemble& members, const Plan& plan) {
  Result result;
  propose_and_choose(result, plan, members, nullptr);
  const Partition& partition = result.candidates.front().partition;
  return result.candidate_rows.empty() ? partition : expanded(partition, result.candidate_rows, members.objects());
}

void expand_to_all_rows(Result& result, const std::vector<Index>& rows, Index count) {
  if (rows.empty()) return;
  std::vector<Index> sources(count, -1);
  std::vector<double> confidence(count, std::nan(""));
  for (Index i = 0; i < std::ssize(rows); ++i) {
    sources[rows[i]] = i;
    confidence[rows[i]] = result.confidence[i];
  }
  result.partition = expanded(result.partition, rows, count);
  for (Partition& level : result.levels) level = expanded(level, rows, count);
  result.confidence = std::move(confidence);
  result.ensemble = result.ensemble.select(sources);
  if (result.tree) result.tree = std::make_shared<const Dendrogram>(result.tree->of_sample(rows));
  if (result.candidate_rows.empty()) result.candidate_rows = iota(std::ssize(rows));
  for (Index& row : result.candidate_rows) row = rows[row];
}

void add_warnings(Remarks& remarks, const Remarks& preliminary) {
  for (const Diagnostic& diagnostic : preliminary.diagnostics) {
    if (diagnostic.severity == Severity::warning) remarks.record(diagnostic);
  }
}

}  // namespace coterie
