#pragma once

#include <optional>
#include <span>
#include <vector>

#include "coterie/base/random.h"
#include "coterie/transform/chain.h"

namespace coterie {

/// Finds the rows that are novel by their distance from a branch's components. A new kind of row may differ only in
/// directions along which no training row varied, and so land among the others in the components.
///
/// Each feature's squared residual is divided by its variance, so a gene that was silent in training counts much.
/// Where the components see only the most variable features, a new kind shows in the others. The residuals are then
/// those of all the features from their means.
struct ResidualRule {
  Index branch = 0;
  std::vector<float> precisions;  ///< For each feature.
  float limit = 0;
  std::vector<double> means;  ///< Empty if the residuals are from the components.

  /// The limit comes from a fifth of the rows, as measured against components and variances of the others. Empty if
  /// the branch has no components, or they leave nothing out, or the rows are too few to tell.
  [[nodiscard]] static std::optional<ResidualRule> fit(const Chain& chain, Index branch, const Table& table,
                                                       std::span<const Index> rows, Random random);

  /// Sets the flags of the novel rows of a table of the chain's inputs. A row with a missing value is not judged.
  void flag(const Chain& chain, const Table& table, std::vector<bool>& novel) const;

  /// Whether this, as read from a file, suits the chain.
  [[nodiscard]] bool fits(const Chain& chain) const;
};

}  // namespace coterie
