#include "coterie/transform/chain.h"

#include <span>
#include <unordered_set>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/prose.h"
#include "coterie/base/random.h"
#include "coterie/data/modality.h"
#include "coterie/transform/sparse_features.h"

namespace coterie {
namespace {

using Steps = std::span<const Transform>;

std::vector<Column> features_without_cells(const Table& table) {
  std::vector<Column> columns;
  for (Index j = 0; table.sparse && j < table.sparse->matrix.columns; ++j)
    columns.push_back({.name = table.sparse->name(j)});
  for (const Column& column : table.columns) columns.push_back(column.select({}));
  return columns;
}

std::vector<Index> inputs_of_view(const std::vector<Column>& inputs, const std::string& view) {
  return view.empty() ? iota(std::ssize(inputs)) : modalities_of(inputs, {&view, 1}).front().columns;
}

/// These of the table's features, which are all sparse or all dense.
Table features_at(const Table& table, std::vector<Index> inputs) {
  Table features{.rules = table.rules, .source_rows = table.source_rows};
  const Index sparse = table.sparse ? table.sparse->matrix.columns : 0;
  if (std::ranges::all_of(inputs, [&](Index j) { return j >= sparse; })) {
    for (const Index j : inputs) features.columns.push_back(table.columns[j - sparse]);
  } else if (std::ranges::all_of(inputs, [&](Index j) { return j < sparse; })) {
    features.sparse = table.sparse;
    FeatureSelection{.kept = std::move(inputs)}.apply(features);
  } else {
    throw InputError("invalid_matrix", "the features of a table, or of one view, must be all sparse or all dense");
  }
  return features;
}

/// What a branch starts from: its features, with its covariates as annotations.
Table start_of(const ChainBranch& branch, const Table& table) {
  Table features = features_at(table, branch.inputs);
  if (features.sparse) check_sparse_values(features);
  if (const auto* adjustment = branch.find<Adjustment>()) {
    for (const Covariate& covariate : adjustment->covariates)
      features.annotations.push_back(covariate_column(table, covariate.column.name));
  }
  return features;
}

void apply_steps(Steps steps, Table& features) {
  for (const Transform& step : steps) {
    // Only sparse features can be refused here, since a chain has been fitted to its dense inputs or checked for them.
    if (!std::visit([&](const auto& each) { return each.accepts(features); }, step))
      throw InputError("sparse_rows", "the model's preprocessing needs a dense table, so it takes no sparse matrix");
    std::visit([&](const auto& each) { each.apply(features); }, step);
  }
}

bool works_on_sparse_rows(const ChainBranch& branch, const Table& features) {
  return features.sparse || branch.find<RowNormalization>() != nullptr;
}

/// Every step copies sparse features, so they go through a block of rows at a time. What comes out is made dense.
Table applied_in_blocks(Steps steps, Table features) {
  constexpr Index kEntriesAtOnce = 4'000'000;
  const Index rows = features.rows();
  const Index step = std::max<Index>(1, kEntriesAtOnce / entries_per_row(features));
  std::vector<Column> columns;
  std::shared_ptr<Matrix<float>> values;
  for (Index begin = 0; begin == 0 || begin < rows; begin += step) {
    const std::vector<Index> some = iota(begin, std::min(begin + step, rows));
    Table block = step < rows ? features.select(some) : features;
    apply_steps(steps, block);
    make_dense(block);
    if (begin == 0) {
      columns = features_without_cells(block);
      values = std::make_shared<Matrix<float>>(std::ssize(columns), rows);
    }
    for (Index j = 0; j < values->rows(); ++j) {
      for (const Index i : some) (*values)(j, i) = static_cast<float>(block.columns[j].values[i - begin]);
    }
  }
  for (Index j = 0; j < values->rows(); ++j) columns[j].values = {values->row(j).data(), rows, 1, values};
  features.columns = std::move(columns);
  features.sparse.reset();
  return features;
}

/// The number of steps up to and with the components; all of them if there are none.
std::size_t steps_to_components(const ChainBranch& branch) {
  const auto is_last = [](const Transform& step) { return std::holds_alternative<Components>(step); };
  return std::min<std::size_t>(branch.steps.size(),
                               std::ranges::find_if(branch.steps, is_last) - branch.steps.begin() + 1);
}

Table apply_branch(const ChainBranch& branch, const Table& table) {
  Table features = start_of(branch, table);
  const Steps steps = branch.steps;
  const bool in_blocks = works_on_sparse_rows(branch, features);
  const std::size_t done = in_blocks ? steps_to_components(branch) : 0;
  if (in_blocks) features = applied_in_blocks(steps.first(done), std::move(features));
  apply_steps(steps.subspan(done), features);
  return features;
}

Table fit_branch(ChainBranch& branch, const Table& table, Remarks& remarks) {
  Table features = start_of(branch, table);
  if (branch.find<SizeFactors>() != nullptr) features.ids = table.ids;  // It names the objects that have no counts.
  std::size_t done = 0;
  if (works_on_sparse_rows(branch, features)) {
    branch.adjust_last();
    done = steps_to_components(branch);
    const std::vector<Index> rows = rows_to_fit_components(features, branch.find<Components>()->count, remarks);
    Table sample = std::ssize(rows) < features.rows() ? features.select(rows) : features;
    for (std::size_t s = 0; s + 1 < done; ++s) {
      std::visit([&](auto& step) { step.fit(sample, remarks); }, branch.steps[s]);
      apply_steps({&branch.steps[s], 1}, sample);
    }
    std::get<Components>(branch.steps[done - 1]).fit(std::move(sample), remarks);
    features = applied_in_blocks(Steps(branch.steps).first(done), std::move(features));
  }
  for (Transform& step : std::span(branch.steps).subspan(done)) {
    std::visit([&](auto& each) { each.fit(features, remarks); }, step);
    apply_steps({&step, 1}, features);
  }
  if (const auto* blanks = branch.find<LowBlanks>(); blanks != nullptr && blanks->is_idle()) branch.remove<LowBlanks>();
  return features;
}

/// Joins what `run(b)` gives for each branch b. A branch moves the bounds in the rules about its columns.
template <class Run>
Table joined_branches(const Chain& chain, const Table& table, Run run) {
  Table joined{.dissimilarities = table.dissimilarities, .rules = table.rules, .missing_codes = table.missing_codes};
  for (std::size_t b = 0; b < chain.branches.size(); ++b) {
    Table own = run(b);
    const std::string prefix = chain.branches[b].view.empty() ? "" : chain.branches[b].view + ':';
    for (std::size_t r = 0; r < own.rules.size(); ++r) {
      if (own.rules[r].premise.column.starts_with(prefix)) joined.rules[r] = std::move(own.rules[r]);
    }
    for (Column& column : own.columns) {
      if (!column.name.starts_with(prefix)) column.name.insert(0, prefix);
      joined.columns.push_back(std::move(column));
    }
  }
  return joined;
}

/// Gives each branch the features of its view. A covariate is in none.
void assign_inputs(Chain& chain, const Table& table) {
  const std::vector<std::string> covariates = chain.covariates();
  std::vector<bool> is_placed;
  for (const Column& input : chain.inputs) is_placed.push_back(std::ranges::count(covariates, input.name) > 0);
  std::vector<std::string> views;
  for (ChainBranch& branch : chain.branches) {
    views.push_back(branch.view);
    branch.inputs = inputs_of_view(chain.inputs, branch.view);
    std::erase_if(branch.inputs, [&](Index j) { return is_placed[j]; });
    for (const Index j : branch.inputs) is_placed[j] = true;
    if (branch.view.empty()) continue;
    const Table own = features_at(table, branch.inputs);
    if (own.sparse || !Modality{.columns = iota(own.features())}.rows_in(own).empty()) continue;
    throw InputError("empty_view", message("{} names '{}', but no view of that name has any values",
                                           option("view_steps"), branch.view));
  }
  if (const auto other = std::find(is_placed.begin(), is_placed.end(), false); other != is_placed.end()) {
    throw InputError("feature_in_no_view",
                     message("with {}, each feature is named VIEW:FEATURE, and '{}' is in none of the views {}",
                             option("view_steps"), chain.inputs[other - is_placed.begin()].name, listed(views)));
  }
}

void narrow_branch(ChainBranch& branch, const std::vector<Column>& inputs) {
  // Sparse features often have no names, and are then matched by their positions.
  if (const auto* selection = branch.find<FeatureSelection>(); selection != nullptr && selection->by_variance) return;
  const auto mixes = [](const Transform& step) {
    return std::visit([](auto& each) { return !requires(std::decay_t<decltype(each)> own) { own.narrow({}); }; }, step);
  };
  const std::span steps(branch.steps.begin(), std::ranges::find_if(branch.steps, mixes));
  Table shape = start_of(branch, {.columns = inputs});
  apply_steps(steps, shape);
  std::vector<Index> needed = iota(shape.features());
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    std::visit(
        [&](auto& each) {
          if constexpr (requires { each.narrow(needed); }) needed = each.narrow(needed);
        },
        *step);
  }
  branch.inputs = picked(branch.inputs, needed);
}

}  // namespace

Table ChainBranch::features_in(const Table& table) const {
  const auto* factors = find<SizeFactors>();
  return features_at(table, factors != nullptr ? picked(inputs, factors->expressed.kept) : inputs);
}

Table ChainBranch::apply(const Table& table) const {
  Table features = start_of(*this, table);
  apply_steps(steps, features);
  return features;
}

void ChainBranch::adjust_last() {
  std::stable_partition(steps.begin(), steps.end(),
                        [](const Transform& step) { return !std::holds_alternative<Adjustment>(step); });
}

std::vector<std::string> ChainBranch::describe(Bibliography& bibliography) const {
  std::vector<std::string> phrases;
  for (const Transform& step : steps)
    phrases.push_back(std::visit([&](const auto& each) { return each.describe(bibliography); }, step));
  std::erase(phrases, "");
  return phrases;
}

Table Chain::fit(const Table& table, Remarks& remarks) {
  inputs = features_without_cells(table);
  assign_inputs(*this, table);
  Table prepared = joined_branches(*this, table, [&](std::size_t b) {
    Remarks own;
    Table features = fit_branch(branches[b], table, own);
    add_remarks_of_view(remarks, branches[b].view, own);
    return features;
  });
  for (const ChainBranch& branch : branches) {
    const auto* adjustment = branch.find<Adjustment>();
    for (std::size_t c = 0; adjustment != nullptr && c < adjustment->covariates.size(); ++c) {
      const Column& covariate = adjustment->covariates[c].column;
      if (find_named(inputs, covariate.name) == nullptr) inputs.push_back(covariate);
    }
  }
  return prepared;
}

Table Chain::apply(const Table& table) const {
  return joined_branches(*this, table, [&](std::size_t b) { return apply_branch(branches[b], table); });
}

void Chain::fill_only_features_of(const Table& table) {
  std::unordered_set<std::string_view> present;
  for (const Column& column : table.columns) present.insert(column.name);
  for (ChainBranch& branch : branches) {
    auto* blanks = branch.steps.empty() ? nullptr : std::get_if<LowBlanks>(branch.steps.data());
    for (std::size_t j = 0; blanks != nullptr && j < blanks->is_filled.size(); ++j) {
      if (!present.contains(inputs[branch.inputs[j]].name)) blanks->is_filled[j] = 0;
    }
  }
}

Chain Chain::narrowed() const {
  Chain narrow{.branches = branches};
  std::vector<Index> positions(inputs.size(), -1);
  for (ChainBranch& branch : narrow.branches) {
    narrow_branch(branch, inputs);
    for (const Index j : branch.inputs) positions[j] = 0;
  }
  // The columns keep their order, by which those of an array are matched.
  for (std::size_t j = 0; j < inputs.size(); ++j) {
    if (positions[j] < 0) continue;
    positions[j] = std::ssize(narrow.inputs);
    narrow.inputs.push_back(inputs[j]);
  }
  for (ChainBranch& branch : narrow.branches) branch.inputs = picked(positions, branch.inputs);
  for (const std::string& name : covariates()) narrow.inputs.push_back(*find_named(inputs, name));
  return narrow;
}

std::vector<Column> Chain::used_features() const {
  Chain front{.branches = branches};
  for (ChainBranch& branch : front.branches) branch.stop_before<Components>();
  return front.apply({.columns = inputs}).columns;
}

std::vector<std::string> Chain::covariates() const {
  std::vector<std::string> names;
  for (const ChainBranch& branch : branches) {
    const auto* adjustment = branch.find<Adjustment>();
    for (std::size_t c = 0; adjustment != nullptr && c < adjustment->covariates.size(); ++c) {
      const std::string& name = adjustment->covariates[c].column.name;
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

bool Chain::gives(const std::vector<Column>& columns) const {
  const auto is_input = [&](const std::string& name) { return find_named(inputs, name) != nullptr; };
  if (std::ranges::any_of(inputs, &Column::size) || !std::ranges::all_of(covariates(), is_input)) return false;
  const Table table{.columns = inputs};
  std::vector<Column> given;
  for (const ChainBranch& branch : branches) {
    if (!are_positions(branch.inputs, std::ssize(inputs))) return false;
    Table features = start_of(branch, table);
    for (const Transform& step : branch.steps) {
      if (std::holds_alternative<SizeFactors>(step) && &step != branch.steps.data()) return false;
      if (!std::visit([&](const auto& each) { return each.accepts(features); }, step)) return false;
      apply_steps({&step, 1}, features);
    }
    if (features.sparse) return false;
    std::ranges::move(features.columns, std::back_inserter(given));
  }
  return std::ranges::equal(given, columns,
                            [](const Column& a, const Column& b) { return a.type == b.type && a.levels == b.levels; });
}

Table features_of_view(const Table& table, const std::string& view) {
  return features_at(table,
                     view.empty() ? iota(table.features()) : inputs_of_view(features_without_cells(table), view));
}

}  // namespace coterie
