// The library's side of fit_default.py: `default_scores FILE SEED` runs the pilot of the preset `auto`, and prints as
// JSON the terms, the agreements and the accuracies of the candidates for each k, and of the trials for the true k.
//
// The column `class` is the truth. It gives the accuracies, and no clustering sees it.

#include <iostream>

#include "coterie/base/parallel.h"
#include "coterie/base/parse.h"
#include "coterie/base/text.h"
#include "coterie/io/read_table.h"
#include "coterie/methods/auto/pilot.h"
#include "coterie/methods/auto/selected_trials.h"
#include "coterie/methods/auto/trial_rows.h"
#include "coterie/pipeline/prepare.h"
#include "coterie/validate/agreement.h"
#include "coterie/validate/excerpt.h"
#include "coterie/validate/pairwise_agreement.h"
#include "coterie/validate/truth.h"

namespace coterie {
namespace {

template <class T>
std::string json(const T& value) {
  if constexpr (std::is_arithmetic_v<T>) {
    return format_text("{}", value);
  } else {
    std::vector<std::string> parts;
    for (const auto& part : value) parts.push_back(json(part));
    return "[" + join(parts) + "]";
  }
}

/// Rows of the class `noise` are clustered but not scored.
Partition classes_in(const Table& table) {
  std::vector<Label> labels = classes_of(*table.truth).labels();
  for (Index i = 0; i < table.rows(); ++i) {
    if (table.truth->cell(i) == "noise") labels[i] = kNoLabel;
  }
  return Partition(std::move(labels));
}

/// What a vote chooses among. `agreement` has a row for each choice, with its agreement with each voter.
struct Choices {
  std::vector<std::vector<double>> agreement;
  std::vector<double> accuracy;

  [[nodiscard]] std::string as_json(const auto& terms, const auto& weights) const {
    return format_text(R"({{"terms": {}, "weights": {}, "agreement": {}, "accuracy": {}}})", json(terms), json(weights),
                       json(agreement), json(accuracy));
  }
};

std::string describe_trials(const Vote& vote, const std::vector<Label>& classes) {
  Choices choices;
  for (const TrialEvidence& trial : vote.trials()) {
    choices.accuracy.push_back(
        adjusted_rand(Contingency(Partition(evenly_spaced(classes, trial.compared.size())), trial.compared)));
    std::vector<double>& row = choices.agreement.emplace_back();
    for (const TrialEvidence& other : vote.trials()) row.push_back(agreement_of(trial.compared, other.compared));
  }
  return choices.as_json(vote.terms(), kTuning.trial_weights);
}

std::string describe_ks(const Pilot& pilot, const Partition& classes, const TableKind& kind) {
  Choices choices;
  for (const auto& [k, step] : pilot.steps()) {
    choices.accuracy.push_back(adjusted_rand(Contingency(classes, step.candidate.partition)));
    std::vector<double>& row = choices.agreement.emplace_back();
    for (const auto& [other_k, other] : pilot.steps()) row.push_back(other.vote.agreement_with(step.compared));
  }
  return choices.as_json(k_terms(pilot.evidence(), kind), kTuning.k_weights);
}

std::string run(const std::string& file, const std::string& seed) {
  const Table table = io::read_table(file, {.truth = "class"});
  const Problem problem = prepare(table, {.seed = parse_seed("seed", seed), .null_tables = 0});
  Partition classes = classes_in(table);
  if (!problem.rows.empty()) classes = Partition(labels_at(classes, problem.rows));
  const TrialSettings settings = trial_settings(problem.plan.source);
  Remarks ignored;
  const std::vector<Index> rows = trial_rows(problem.plan, problem.objects);
  classes = Partition(labels_at(classes, rows));
  const TrialRunner runner(problem.plan, settings, problem.objects.select(rows), ignored);
  const Pilot pilot(problem.plan, settings, runner, 0);
  const auto at_true_k = pilot.steps().find(classes.k());
  return format_text(R"({{"trial": {}, "k": {}}})",
                     at_true_k == pilot.steps().end()
                         ? "null"
                         : describe_trials(at_true_k->second.vote, labels_at(classes, runner.sample().origins().rows)),
                     describe_ks(pilot, classes, runner.meter().kind()));
}

}  // namespace
}  // namespace coterie

int main(int count, char** words) {
  try {
    const coterie::RunScope scope({.threads = 1});
    const std::vector<std::string> arguments(words, words + count);
    std::cout << coterie::run(arguments.at(1), arguments.at(2)) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
