#include "coterie/model/model.h"

#include <algorithm>

#include "coterie/model/missing_values.h"

namespace coterie {
namespace {

/// Gives the model its members, and of the training table only the rows that they refer to.
void add_members(Model& model, const Ensemble& ensemble, const Table& table) {
  std::vector<Index> rows;
  std::vector<Index> positions;
  for (const Labeling& labeling : ensemble) {
    model.members.push_back(labeling.member());
    if (labeling.member()->exemplars.empty()) continue;
    positions.resize(table.rows(), -1);
    Member member = *labeling.member();
    for (Index& exemplar : member.exemplars) {
      if (positions[exemplar] < 0) {
        positions[exemplar] = std::ssize(rows);
        rows.push_back(exemplar);
      }
      exemplar = positions[exemplar];
    }
    model.members.back() = std::make_shared<const Member>(std::move(member));
  }
  if (!rows.empty()) model.exemplars = model.encoding.scaled(table.select(rows));
}

}  // namespace

std::shared_ptr<const Model> fit_model(const Problem& problem, const Result& result) {
  const Table& table = problem.objects.table;
  const auto can_label = [](const Labeling& labeling) {
    const Member* member = labeling.member().get();
    return member != nullptr && !(member->parameters.empty() && member->exemplars.empty());
  };
  if (!table.dissimilarities.empty() || !std::all_of(result.ensemble.begin(), result.ensemble.end(), can_label)) {
    return {};
  }

  const Random random = Random(problem.plan.seed).branch("model");
  Model model{.recipe = problem.plan.recipe(),
              .columns = table.select({}).columns,
              .chain = problem.chain->narrowed(),
              .encoding = problem.objects.encoding,
              .classifier = ConsensusClassifier::fit(result.ensemble, result.partition, random.branch("votes")),
              .novelty = Novelty::fit(problem.objects, result.partition, random.branch("novelty"))};
  for (const std::string& code : table.missing_codes)
    model.reading.push_back({std::string(Model::Setting::kMissing), code});
  model.separation_shares = separation_shares(table, result.partition, random.branch("separation"));
  model.outliers = problem.outliers;
  // Without a consensus, the answer is the first member's partition, unless small clusters were dissolved.
  if (!problem.plan.consensus && Partition(result.ensemble[0].labels()) == result.partition)
    model.classifier.follow_first();
  add_members(model, result.ensemble, table);
  return std::make_shared<const Model>(std::move(model));
}

}  // namespace coterie
