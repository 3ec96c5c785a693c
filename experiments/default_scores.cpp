// The library's side of fit_default.py. It runs the preset `auto` with any weights, and prints JSON:
//
//   default_scores terms                                 the names of the terms of both scores
//   default_scores trials FILE SEED                      each trial's terms and accuracy, with k given
//   default_scores ks     FILE SEED WEIGHTS              each k's terms and accuracy
//   default_scores given|chosen|subsample FILE SEED WEIGHTS    the answer with k given; chosen; chosen on 80% of the
//   rows
//
// The column `class` is the truth. It gives k and the accuracies, and no clustering sees it.

#include <cmath>
#include <iostream>

#include "coterie/base/parallel.h"
#include "coterie/base/parse.h"
#include "coterie/base/text.h"
#include "coterie/io/read_table.h"
#include "coterie/methods/auto/instability.h"
#include "coterie/methods/auto/selected_trials.h"
#include "coterie/methods/auto/trial_run.h"
#include "coterie/pipeline/prepare.h"
#include "coterie/pipeline/solve.h"
#include "coterie/result/parts.h"
#include "coterie/result/trust.h"
#include "coterie/validate/agreement.h"
#include "coterie/validate/truth.h"

namespace coterie {
namespace {

template <class T>
std::string json(const T& value) {
  if constexpr (std::is_convertible_v<T, std::string_view>) {
    return format_text("\"{}\"", value);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return format_text("{}", std::isnan(static_cast<double>(value)) ? T{} : value);
  } else {
    std::vector<std::string> parts;
    for (const auto& part : value) parts.push_back(json(part));
    return "[" + join(parts) + "]";
  }
}

ScoreWeights parse_weights(std::string_view list) {
  const std::vector<std::string> numbers = split(list);
  ScoreWeights weights{};
  std::size_t next = 0;
  for (double& weight : weights.trial) weight = parse_number("weights", numbers.at(next++));
  for (double& weight : weights.k) weight = parse_number("weights", numbers.at(next++));
  return weights;
}

/// Rows of the class `noise` are clustered but not scored.
Partition classes_in(const Table& table) {
  std::vector<Label> labels = classes_of(*table.truth).labels();
  for (Index i = 0; i < table.rows(); ++i) {
    if (table.truth->cell(i) == "noise") labels[i] = kNoLabel;
  }
  return Partition(std::move(labels));
}

double accuracy(const Partition& classes, const Partition& partition) {
  return adjusted_rand(Contingency(classes, partition));
}

std::string describe_trials(const TrialRun& run, const Partition& classes) {
  const ScoredTrials scored = run.scored_trials(classes.k());
  std::vector<double> accuracies;
  for (const Labeling& trial : scored.trials()) accuracies.push_back(accuracy(classes, Partition(trial.labels())));
  return format_text(R"({{"terms": {}, "accuracy": {}}})", json(scored.terms()), json(accuracies));
}

std::string describe_ks(TrialRun& run, const Partition& classes) {
  Remarks ignored;
  const std::vector<Candidate> candidates = run.candidates(ignored);
  const std::vector<KEvidence> evidence = run.evidence();
  std::vector<double> accuracies;
  for (const KEvidence& one : evidence)
    accuracies.push_back(accuracy(classes, candidate_at(candidates, one.k).partition));
  return format_text(R"({{"terms": {}, "accuracy": {}}})", json(k_terms(evidence, run.kind())), json(accuracies));
}

std::string describe_answer(const Result& result, const Partition& classes, const std::vector<Index>& rows) {
  std::vector<double> accuracies;
  for (const Partition& level : result.levels) accuracies.push_back(accuracy(classes, level));
  const Instability instability = instability_of(result);
  return format_text(
      R"({{"k": {}, "accuracy": {}, "rows": {}, "labels": {}, "confidence": {}, "warned": {}, "instability": [{}, {}]}})",
      result.partition.k(), json(accuracies), json(rows), json(result.partition.labels()), json(result.confidence),
      result.remarks.has("unstable_k") || result.remarks.has("unstable_partition"), instability.members,
      instability.other_k);
}

std::string run(const std::vector<std::string>& arguments) {
  constexpr double kSubsampleFraction = 0.8;
  const std::string& mode = arguments.at(0);
  if (mode == "terms") return format_text(R"({{"trial": {}, "k": {}}})", json(kTrialTerms), json(kKTerms));
  const std::uint64_t seed = parse_seed("seed", arguments.at(2));
  const ScoreWeights weights = mode == "trials" ? kFittedWeights : parse_weights(arguments.at(3));
  Table table = io::read_table(arguments.at(1), {.truth = "class"});
  std::vector<Index> rows = iota(table.rows());
  if (mode == "subsample") {
    rows =
        Random(seed).sample(table.rows(), static_cast<Index>(kSubsampleFraction * static_cast<double>(table.rows())));
    table = table.select(rows);
  }
  const Partition classes = classes_in(table);
  Recipe request{.seed = seed, .null_tables = 0};
  if (mode == "trials" || mode == "given") request.k = classes.k();
  Problem problem = prepare(table, request);

  // A table with very few rows a cluster gets no trials, and so teaches nothing about their score.
  const bool has_trials = !problem.plan.source.heuristics;
  const TrialSettings settings = trial_settings(problem.plan.source);
  if (mode != "trials" && mode != "ks") {
    if (has_trials) problem.plan.method = selected_trials(settings, weights);
    return describe_answer(solve(table, problem), classes, rows);
  }
  if (!has_trials || !problem.rows.empty()) return "null";
  Remarks ignored;
  TrialRun trials(problem.plan, settings, weights, problem.objects, ignored);
  if (!trials.sample_rows().empty()) return "null";
  return mode == "trials" ? describe_trials(trials, classes) : describe_ks(trials, classes);
}

}  // namespace
}  // namespace coterie

int main(int count, char** words) {
  try {
    const coterie::RunScope scope({.threads = 1});
    std::cout << coterie::run({words + 1, words + count}) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
