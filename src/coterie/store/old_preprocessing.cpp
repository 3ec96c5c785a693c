// Formats 1 and 2 hold a logarithm and a shift for each column. Format 2 may have a reduction to components in their
// place, and before either a correction: size factors, a logarithm and effects for each view.

#include "coterie/store/old_preprocessing.h"

#include "coterie/base/random.h"
#include "coterie/config/transforms.h"
#include "coterie/store/serialize.h"

namespace coterie {
namespace {

struct OldReduction {
  std::vector<Column> inputs;
  std::vector<Transform> steps;

  friend void serialize(Archive& archive, OldReduction& old) {
    bool log = false;
    RowNormalization rows;
    Components components;
    Matrix<float> loadings;
    archive(old.inputs, log, rows.kind, rows.total, rows.idf, components.weights, components.means, loadings);
    archive.added();
    components.count = static_cast<int>(loadings.columns());
    components.is_latent = is_latent_semantic(rows.kind);
    components.loadings = std::make_shared<const Matrix<float>>(std::move(loadings));
    if (log) old.steps.emplace_back(Logarithm());
    if (rows.kind != Normalization::none) old.steps.emplace_back(std::move(rows));
    old.steps.emplace_back(std::move(components));
  }
};

ChainBranch read_old_view(Archive& archive) {
  SizeFactors factors;
  Adjustment adjustment;
  ChainBranch branch;
  bool has_factors = false;
  bool log = false;
  archive(has_factors);
  if (has_factors) {
    archive(factors.kind, factors.columns, factors.reference);
    archive.added();
  }
  archive(log);
  for (std::size_t left = archive.length(0, 1); left > 0; --left) {
    Covariate& covariate = adjustment.covariates.emplace_back();
    archive(covariate.column, covariate.mean, covariate.deviation);
  }
  for (std::size_t left = archive.length(0, 1); left > 0; --left)
    archive(branch.inputs.emplace_back(), adjustment.effects.emplace_back());
  archive.added();
  if (has_factors) {
    // The size factors refer to all the model's inputs, and narrowing makes them refer to the branch's.
    factors.expressed.kept = branch.inputs;
    archive.require(std::ranges::is_sorted(branch.inputs) && std::ranges::is_sorted(factors.columns));
    branch.inputs = factors.narrow(iota(std::ssize(branch.inputs)));
    branch.steps.emplace_back(std::move(factors));
  }
  if (log) branch.steps.emplace_back(Logarithm());
  if (!adjustment.covariates.empty()) branch.steps.emplace_back(std::move(adjustment));
  return branch;
}

struct OldCorrection {
  Chain chain;

  friend void serialize(Archive& archive, OldCorrection& old) {
    archive(old.chain.inputs);
    for (std::size_t left = archive.length(0, 1); left > 0; --left)
      old.chain.branches.push_back(read_old_view(archive));
  }
};

}  // namespace

Chain read_old_preprocessing(Archive& archive, const Model& model) {
  bool log = false;
  std::vector<double> shifts;
  archive(log);
  for (std::size_t left = archive.length(0, 1); left > 0; --left) {
    Index position = 0;
    archive(position, shifts.emplace_back());
    archive.added();
  }
  std::shared_ptr<const OldReduction> reduction;
  std::shared_ptr<const OldCorrection> correction;
  archive.added(reduction, correction);

  const std::vector<Column>& inputs = reduction ? reduction->inputs : model.columns;
  Chain chain = correction ? correction->chain : Chain{{ChainBranch{.inputs = iota(std::ssize(inputs))}}, inputs};
  const std::vector<std::string> views = view_names(model.recipe);
  archive.require(chain.branches.size() == std::max<std::size_t>(1, views.size()));
  auto shift = shifts.begin();
  for (std::size_t b = 0; b < chain.branches.size(); ++b) {
    ChainBranch& branch = chain.branches[b];
    if (!views.empty()) branch.view = views[b];
    if (reduction) {
      branch.steps.insert(branch.steps.end(), reduction->steps.begin(), reduction->steps.end());
      continue;
    }
    const auto* factors = branch.find<SizeFactors>();
    const Index count = std::ssize(factors != nullptr ? factors->expressed.kept : branch.inputs);
    archive.require(count <= shifts.end() - shift);
    Centring centring{{shift, shift + count}};
    shift += count;
    if (log) branch.steps.emplace_back(Logarithm());
    if (std::ranges::count(centring.medians, 0) < count) branch.steps.emplace_back(std::move(centring));
  }
  return chain;
}

}  // namespace coterie
