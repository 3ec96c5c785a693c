#pragma once

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "coterie/transform/adjustment.h"
#include "coterie/transform/centring.h"
#include "coterie/transform/components.h"
#include "coterie/transform/logarithm.h"
#include "coterie/transform/low_blanks.h"
#include "coterie/transform/row_normalization.h"
#include "coterie/transform/selection.h"
#include "coterie/transform/size_factors.h"

namespace coterie {

/// One step of preprocessing: plain data, first its settings and then what it has learnt. Each has these members:
///
///   fit(features, remarks)  learns from a table, and says what it will do.
///   apply(features)         changes a table. Each row's outcome depends on that row alone, but for a new batch of
///   cells. accepts(features)       tells whether it can be applied to such features, as a damaged file must be asked.
///   describe(bibliography)  gives a phrase that follows "Features were", or nothing. It needs only the settings.
///   fields()                lists what is stored. A new field goes last, with a default that keeps the old behaviour.
///   narrow(outputs)         forgets what only its other outputs need, and returns the inputs that it then takes.
///                           A step that mixes all its inputs has none.
///
/// Files store a step's position in this list, so a new one goes last.
using Transform = std::variant<SizeFactors, Logarithm, RowNormalization, Adjustment, FeatureSelection, Centring,
                               Components, LowBlanks>;

/// The steps for one view, or for a whole table that has none.
struct ChainBranch {
  std::string view;
  std::vector<Transform> steps;
  std::vector<Index> inputs;  ///< The positions of the features that it takes, among the chain's inputs.

  /// Null if it has no such step.
  template <class Step>
  [[nodiscard]] const Step* find() const {
    for (const Transform& step : steps) {
      if (const Step* found = std::get_if<Step>(&step)) return found;
    }
    return nullptr;
  }

  template <class... Steps>
  void remove() {
    std::erase_if(steps, [](const Transform& step) { return (std::holds_alternative<Steps>(step) || ...); });
  }

  /// Removes the first step of any of these types, and all after it.
  template <class... Steps>
  void stop_before() {
    const auto is_stop = [](const Transform& step) { return (std::holds_alternative<Steps>(step) || ...); };
    steps.erase(std::ranges::find_if(steps, is_stop), steps.end());
  }

  /// Of a table of the chain's inputs, the features as they are, without those that serve only the size factors.
  [[nodiscard]] Table features_in(const Table& table) const;

  /// Its steps on a table of the chain's inputs, all rows at once. Unlike `Chain::apply`, it may give sparse features.
  [[nodiscard]] Table apply(const Table& table) const;

  /// Moves any adjustment to the end. Sparse features need that, since it would fill in their zeros.
  void adjust_last();

  /// The phrases of its steps, in order.
  [[nodiscard]] std::vector<std::string> describe(Bibliography& bibliography) const;

  auto fields() { return std::tie(view, steps, inputs); }
};

/// All that is done to a table's features before they are encoded for the members. `chain_of` in config/ gives the
/// steps of a recipe, `fit` teaches them a table, and a model stores them.
struct Chain {
  std::vector<ChainBranch> branches;

  /// The columns that it takes, without cells: sparse features first, then the others, and then any covariates that
  /// were annotations.
  std::vector<Column> inputs;

  /// Fits each step to what the steps before it gave, and returns what `apply` would.
  [[nodiscard]] Table fit(const Table& table, Remarks& remarks);

  /// The features of the branches, one branch after another and all dense, with the table's dissimilarities and rules.
  /// The table's features are the fitted ones in their order. Covariates are found by name.
  [[nodiscard]] Table apply(const Table& table) const;

  /// Stops it from filling the blanks of the features that this table lacks, since those were never measured.
  void fill_only_features_of(const Table& table);

  /// The chain that gives the same from only the inputs that it needs.
  [[nodiscard]] Chain narrowed() const;

  /// The features that are clustered or that go into the components, without cells.
  [[nodiscard]] std::vector<Column> used_features() const;

  /// The columns that it adjusts for, each once.
  [[nodiscard]] std::vector<std::string> covariates() const;

  /// Whether this, as read from a file, can be applied and gives columns of these types.
  [[nodiscard]] bool gives(const std::vector<Column>& columns) const;

  /// The first such step of any branch, or null.
  template <class Step>
  [[nodiscard]] const Step* find() const {
    for (const ChainBranch& branch : branches) {
      if (const Step* found = branch.find<Step>()) return found;
    }
    return nullptr;
  }
};

/// A table with only the features of one view; all of them if `view` is empty.
[[nodiscard]] Table features_of_view(const Table& table, const std::string& view);

}  // namespace coterie
