#include "coterie/result/renumber.h"

#include <cmath>
#include <variant>

namespace coterie {
namespace {

Partition with_numbers(const Partition& partition, const Renumbering& renumbering) {
  std::vector<Label> labels = partition.labels();
  for (Label& label : labels) label = label == kNoLabel ? kNoLabel : renumbering.numbers[label];
  return Partition::numbered(std::move(labels));
}

void renumber_columns(Matrix<double>& matrix, const Renumbering& renumbering) {
  Matrix<double> moved(matrix.rows(), renumbering.k(), NAN);
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index c = 0; c < matrix.columns(); ++c) moved(i, renumbering.numbers[c]) = matrix(i, c);
  }
  matrix = std::move(moved);
}

/// A number without objects gives all matrices the same weight.
void renumber_rows(std::optional<Relevance>& relevance, const Renumbering& renumbering) {
  if (!relevance) return;
  Matrix<double> moved(renumbering.k(), relevance->weights.columns(), 1.0);
  for (Index c = 0; c < relevance->weights.rows(); ++c)
    std::ranges::copy(relevance->weights.row(c), moved.row(renumbering.numbers[c]).begin());
  relevance->weights = std::move(moved);
}

void renumber_remarks(Remarks& remarks, const Renumbering& renumbering) {
  for (Diagnostic diagnostic : std::exchange(remarks, {}).diagnostics) {
    for (Message::Part& part : diagnostic.message.parts) {
      auto* named = std::get_if<ClusterRef>(&part);
      if (named != nullptr && named->cluster < std::ssize(renumbering.numbers))
        named->cluster = renumbering.numbers[named->cluster];
    }
    remarks.record(std::move(diagnostic));
  }
}

/// Whether the candidate is the answer, which it is not if it was fitted to a sample.
bool is_answer(const Candidate& candidate, const Result& result) {
  if (candidate.k != result.chosen_k || candidate.partition.k() != result.partition.k()) return false;
  for (Index i = 0; i < candidate.partition.size(); ++i) {
    if (candidate.partition[i] != result.partition[result.candidate_rows.empty() ? i : result.candidate_rows[i]])
      return false;
  }
  return true;
}

}  // namespace

void renumber(Result& result, const Renumbering& renumbering) {
  for (Candidate& candidate : result.candidates) {
    if (!is_answer(candidate, result)) continue;
    candidate.partition = with_numbers(candidate.partition, renumbering);
    renumber_rows(candidate.relevance, renumbering);
    if (!candidate.stability) continue;
    renumbering.apply<double>(candidate.stability->cluster_consensus, NAN);
    renumber_columns(candidate.stability->item_consensus, renumbering);
  }
  result.partition = with_numbers(result.partition, renumbering);
  if (!result.levels.empty()) result.levels.front() = result.partition;
  if (!result.alternatives.empty()) result.alternatives.front().partition = result.partition;
  if (!result.repeatability.clusters.empty()) renumbering.apply<double>(result.repeatability.clusters, NAN);
  renumber_rows(result.relevance, renumbering);
  if (result.stability) renumber_columns(result.stability->jaccard, renumbering);
  for (ViewSupport& view : result.views) renumbering.apply<double>(view.confidence, NAN);
  renumbering.apply(result.descriptions);
  renumbering.apply(result.examples);
  renumbering.apply(result.names);
  renumber_remarks(result.remarks, renumbering);
}

}  // namespace coterie
