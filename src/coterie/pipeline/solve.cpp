#include "coterie/pipeline/solve.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/config/resolve.h"
#include "coterie/consensus/functions/refine.h"
#include "coterie/diagnostics/dominant_features.h"
#include "coterie/methods/method.h"
#include "coterie/methods/preset.h"
#include "coterie/methods/weighted_consensus.h"
#include "coterie/model/model.h"
#include "coterie/pipeline/budget.h"
#include "coterie/pipeline/repeatability.h"
#include "coterie/pipeline/steer.h"
#include "coterie/result/min_cluster_size.h"
#include "coterie/result/parts.h"
#include "coterie/select_k/k_rules.h"
#include "coterie/select_k/levels.h"
#include "coterie/steer/questions.h"
#include "coterie/structure/structure.h"
#include "coterie/transform/selection.h"
#include "coterie/validate/confidence.h"
#include "coterie/validate/pairwise_agreement.h"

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

/// For each of `count` rows, its position among `rows`, or -1.
std::vector<Index> sources_of_rows(const std::vector<Index>& rows, Index count) {
  std::vector<Index> sources(count, -1);
  for (Index i = 0; i < std::ssize(rows); ++i) sources[rows[i]] = i;
  return sources;
}

Partition rearranged(const Partition& partition, const std::vector<Index>& sources) {
  std::vector<Label> labels;
  for (const Index source : sources) labels.push_back(source < 0 ? kNoLabel : partition[source]);
  return Partition(std::move(labels));
}

/// Makes a result one for rows that each copy the object at their `sources`, or none for -1. The objects themselves are
/// then at these `positions`.
void rearrange(Result& result, const std::vector<Index>& positions, const std::vector<Index>& sources) {
  std::vector<double> confidence;
  for (const Index source : sources) confidence.push_back(source < 0 ? std::nan("") : result.confidence[source]);
  result.confidence = std::move(confidence);
  result.partition = rearranged(result.partition, sources);
  for (Partition& level : result.levels) level = rearranged(level, sources);
  for (Alternative& other : result.alternatives) other.partition = rearranged(other.partition, sources);
  result.ensemble = result.ensemble.select(sources);
  if (result.tree) result.tree = std::make_shared<const Dendrogram>(result.tree->of_sample(positions));
  if (result.candidate_rows.empty()) result.candidate_rows = iota(std::ssize(positions));
  result.candidate_rows = picked(positions, result.candidate_rows);
  result.ask = picked(positions, result.ask);
  if (!result.steering) return;
  for (std::vector<Index>* rows : {&result.steering->told, &result.steering->contradicted})
    *rows = picked(positions, *rows);
}

/// Chooses among the result's candidates.
void choose_candidate(Result& result, const Plan& plan, const Objects* objects, std::span<const double> weights) {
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

/// What a run clusters: objects, or else only the labels that members have given them, with the objects' weights.
struct Subject {
  const Objects* objects = nullptr;
  const Ensemble* labels = nullptr;
  std::span<const double> weights;
  std::span<const Label> earlier;  ///< As in `Problem`.
  const Table* facts = nullptr;    ///< For what is known of the objects.

  [[nodiscard]] Index size() const { return objects != nullptr ? objects->size() : labels->objects(); }
};

Subject subject_of(const Objects& objects) {
  return {.objects = &objects, .weights = objects.table.weights, .facts = &objects.table};
}

/// Some rows of a subject. Empty `rows` are all of them.
class Part {
 public:
  Part(const Subject& whole, const std::vector<Index>& rows) : subject_(whole) {
    if (rows.empty()) return;
    if (whole.objects != nullptr) subject_.objects = &objects_.emplace(whole.objects->select(rows));
    if (whole.labels != nullptr) subject_.labels = &(labels_ = whole.labels->select(rows));
    subject_.weights = weights_ = weights_in(whole.weights, rows);
  }
  Part(const Part&) = delete;
  Part& operator=(const Part&) = delete;

  [[nodiscard]] const Subject& subject() const { return subject_; }

 private:
  Subject subject_;
  std::optional<Objects> objects_;
  Ensemble labels_;
  std::vector<double> weights_;
};

Ensemble members_of(const Subject& subject, const Plan& plan, Remarks& remarks) {
  return subject.labels != nullptr ? *subject.labels : Ensemble(fit_members(plan, *subject.objects, remarks));
}

Result solve_subject(const Subject& subject, const Plan& plan, Remarks remarks);

enum class Purpose : std::uint8_t { choice_of_k, answer };

/// Only `refine` takes its start as given. The other consensus functions are kept as they were published.
void continue_earlier(Result& result, const Plan& plan, std::span<const Label> earlier) {
  if (earlier.empty() || plan.recipe().consensus != "refine" || !result.candidate_rows.empty()) return;
  for (Candidate& candidate : result.candidates) {
    std::optional<Partition> found =
        continued(candidate.ensemble, {earlier.begin(), earlier.end()}, candidate.partition);
    if (!found || *found == candidate.partition) continue;
    candidate.partition = std::move(*found);
    candidate.remarks.note("earlier_continued",
                           "The clusterings support the earlier model's clusters about as well as any others, so the "
                           "consensus was refined from those.");
  }
}

/// Proposes a partition for every k of the plan, and chooses among them.
void propose_and_choose(Result& result, const Plan& plan, Ensemble members, const Subject& subject, Purpose purpose) {
  if (members.size() == 0) throw InputError("no_members", "no member labels any object");
  result.candidate_rows = labelled_objects(members);
  if (const std::vector<Index>& labelled = result.candidate_rows; !labelled.empty()) {
    result.remarks.warn("unlabelled_objects", message("{} that no clustering labels got no cluster.",
                                                      count_of(members.objects() - std::ssize(labelled), "object")));
    members = members.select(labelled);
    (void)feasible_k(plan.k.most, members.objects(), members.objects(), "labelled object");
  }
  const Part part({.objects = subject.objects, .weights = subject.weights}, result.candidate_rows);
  const Subject& labelled = part.subject();
  result.candidates = propose_by_weight(plan, members, labelled.weights, result.remarks);
  continue_earlier(result, plan, subject.earlier);
  choose_candidate(result, plan, labelled.objects, labelled.weights);
  if (purpose != Purpose::answer || labelled.objects == nullptr) return;
  plan.method->revise(plan, *labelled.objects, result, [](const Plan& inner, const Objects& objects) {
    return solve_subject(subject_of(objects), inner, {});
  });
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

Plan for_sample(Plan plan, Index sampled, Index count) {
  plan.min_cluster_size = static_cast<int>(plan.min_cluster_size * sampled / count);
  return plan;
}

/// The choice of k, where it is made before the members of the answer are fitted.
struct Choice {
  Result result;
  std::vector<Index> sample;  ///< The rows that it was made on; empty for all.
};

/// By a method's own pilot, or else on a sample if the subject is large. Empty if neither is called for.
std::optional<Choice> choose_k_first(const Subject& subject, const Plan& plan, PilotRun* pilot,
                                     const Structure& structure) {
  const Index max_objects = plan.method->max_objects_to_choose_k(plan);
  if (!plan.k_selection || (pilot == nullptr && subject.size() <= max_objects)) return {};
  Result result{.structure = structure};
  if (pilot != nullptr) {
    result.candidates = pilot->candidates(result.remarks);
    const Objects& sample = pilot->sample();
    choose_candidate(result, for_sample(plan, sample.size(), subject.size()), &sample, sample.table.weights);
    return Choice{std::move(result), pilot->sample_rows()};
  }
  std::vector<Index> rows = Random(plan.seed).branch("choice").sample(subject.size(), max_objects);
  const Part sample(subject, rows);
  const Plan smaller = for_sample(plan, std::ssize(rows), subject.size());
  Ensemble members = members_of(sample.subject(), smaller, result.remarks);
  propose_and_choose(result, smaller, std::move(members), sample.subject(), Purpose::choice_of_k);
  return Choice{std::move(result), std::move(rows)};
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

void check_room_for_clusters(const Plan& plan, Index count) {
  if (Index{plan.min_cluster_size} * plan.k.least <= count && plan.min_cluster_share * plan.k.least <= 1 + 1e-9) return;
  throw InputError("too_few_rows", message("cannot form {}{} from {}; lower {}", count_of(plan.k.least, "cluster"),
                                           min_size_in_words(plan.min_cluster_size, plan.min_cluster_share), count,
                                           option("min_cluster_size")));
}

/// The natural groups then only say which clusters there are beside the known classes.
Result steered(Result result, const Subject& subject, const Plan& plan, const PilotRun* pilot,
               std::optional<Choice> choice) {
  Result natural = choice ? std::move(choice->result) : Result{.chosen_k = plan.k.least, .structure = result.structure};
  Voters voters{pilot};
  if (pilot == nullptr) {
    voters.members = members_of(subject, choice ? plan.with_k(natural.chosen_k) : plan, result.remarks);
    if (!choice && plan.k_selection) propose_and_choose(natural, plan, voters.members, subject, Purpose::choice_of_k);
  }
  steer(result, plan, *subject.facts, subject.size(), voters, natural);
  return result;
}

void add_questions(Result& result, const Objects* objects) {
  result.ask = questions(result.ensemble, result.partition,
                         result.steering ? result.steering->told : std::span<const Index>(), objects);
}

/// Some consensus functions start from the first member, which should be the most typical.
void put_typical_first(std::vector<Labeling>& committee) {
  constexpr Index kMaxCompared = 2000;
  const std::vector<Index> rows = Random(0).sample(committee.front().size(), kMaxCompared);
  std::vector<Partition> partitions;
  for (const Labeling& member : committee) {
    if (member.labelled() < member.size()) return;
    partitions.emplace_back(member.select(rows).labels());
  }
  const Matrix<double> agreement = pairwise_agreement(partitions);
  const Index typical = std::ranges::max(iota(agreement.rows()), {}, [&](Index m) {
    return std::accumulate(agreement.row(m).begin(), agreement.row(m).end(), 0.0);
  });
  std::swap(committee.front(), committee[typical]);
}

Result solve_subject(const Subject& subject, const Plan& plan, Remarks remarks) {
  check_room_for_clusters(plan, subject.size());
  Result result{.recipe = plan.recipe(), .remarks = std::move(remarks)};
  const std::unique_ptr<PilotRun> pilot =
      subject.objects != nullptr ? plan.method->start(plan, *subject.objects, result.remarks) : nullptr;
  result.structure = test_structure(plan, pilot ? &pilot->evidence() : subject.objects, result.remarks);
  std::optional<Choice> choice = choose_k_first(subject, plan, pilot.get(), result.structure);

  if (!subject.facts->known.empty()) return steered(std::move(result), subject, plan, pilot.get(), std::move(choice));

  const Plan last = choice ? plan.with_k(choice->result.chosen_k) : plan;
  Ensemble members = pilot ? pilot->members(last.k.least) : members_of(subject, last, result.remarks);
  propose_and_choose(result, last, std::move(members), subject, Purpose::answer);
  adopt_chosen(result, plan, subject.size());

  if (choice) keep_choice(result, std::move(choice->result), choice->sample, subject.size());
  for (const int k : pilot&& choice ? distinct_levels(result) : std::vector<int>()) {
    if (k != result.chosen_k) result.levels.push_back(pilot->extend(candidate_at(result.candidates, k)));
  }
  warn_at_top_of_range(plan, subject.objects, result);
  plan.method->finish(plan, subject.objects, result);
  return result;
}

}  // namespace

Result solve(const Table& table, const Problem& problem, bool with_model) {
  const MemoryScope held = hold_memory(table, problem);
  Subject subject = subject_of(problem.objects);
  subject.earlier = problem.earlier;
  Result result = solve_subject(subject, problem.plan, problem.remarks);
  // A component is no column that the user could leave out or rescale.
  if (!problem.plan.reduction) warn_of_dominant_features(problem.objects, result.partition, result.remarks);
  result.chain = problem.chain;
  if (problem.plan.is_outermost) add_questions(result, &problem.objects);
  const std::vector<Index> rows = take_in_strays(result, problem.rows, problem.strays);
  if (with_model) result.model = fit_model(table, problem, rows, result);
  expand_to_all_rows(result, rows, table.rows());
  result.outlier_scores = problem.outlier_scores;
  result.repeatability = estimate_repeatability(problem.plan, result);
  return result;
}

Result solve(const Ensemble& members, const Plan& plan, Remarks remarks, const Table& facts) {
  const MemoryScope held = hold_memory(members);
  Result result =
      solve_subject({.labels = &members, .weights = facts.weights, .facts = &facts}, plan, std::move(remarks));
  add_questions(result, nullptr);
  result.repeatability = estimate_repeatability(plan, result);
  return result;
}

Partition consensus_of(const Ensemble& members, const Plan& plan) {
  Result result;
  propose_and_choose(result, plan, members, {}, Purpose::answer);
  const Partition& partition = result.candidates.front().partition;
  const std::vector<Index>& rows = result.candidate_rows;
  return rows.empty() ? partition : rearranged(partition, sources_of_rows(rows, members.objects()));
}

Partition consensus_of_committee(std::vector<Labeling> committee, Plan plan) {
  put_typical_first(committee);
  // Members of k clusters may show fewer on these objects, and then there are no more to find.
  if (plan.method->selects_members_for_each_k())
    plan = plan.with_k(std::min(plan.k.least, std::max(2, committee.front().k())));
  plan.method = given_members_method();
  plan.min_cluster_size = 0;
  plan.min_cluster_share = 0;
  return consensus_of(Ensemble(std::move(committee)), plan);
}

std::vector<Index> take_in_strays(Result& result, const std::vector<Index>& rows, const std::vector<Stray>& strays) {
  if (strays.empty()) return rows;
  std::vector<Stray> all = strays;
  for (Index i = 0; i < std::ssize(rows); ++i) all.push_back({rows[i], i});
  std::ranges::sort(all, {}, &Stray::row);
  std::vector<Index> covered;
  std::vector<Index> sources;
  for (const auto [row, nearest] : all) {
    covered.push_back(row);
    sources.push_back(nearest);
  }
  const auto position = [&](Index row) { return std::ranges::lower_bound(covered, row) - covered.begin(); };
  std::vector<Index> positions(rows.size());
  std::ranges::transform(rows, positions.begin(), position);
  rearrange(result, positions, sources);
  for (const Stray& stray : strays) {
    double& confidence = result.confidence[position(stray.row)];
    confidence = std::min(confidence, 1.0 / result.partition.k());
  }
  return covered;
}

void expand_to_all_rows(Result& result, const std::vector<Index>& rows, Index count) {
  if (!rows.empty()) rearrange(result, rows, sources_of_rows(rows, count));
}

void add_warnings(Remarks& remarks, const Remarks& preliminary) {
  for (const Diagnostic& diagnostic : preliminary.diagnostics) {
    if (diagnostic.severity == Severity::warning) remarks.record(diagnostic);
  }
}

}  // namespace coterie
