#pragma once

// A table's features as markers, profiles and the map show them: through the first steps of the result's chain.

#include <vector>

#include "coterie/data/table.h"
#include "coterie/explain/markers.h"
#include "coterie/result/result.h"

namespace coterie {

/// The result's chain. If it has none, or the table has other features, the same steps are fitted to this table.
[[nodiscard]] std::shared_ptr<const Chain> chain_for(const Result& result, const Table& table);

/// Whether the chain kept each of these features for the clustering.
[[nodiscard]] std::vector<bool> were_used(const std::vector<Column>& features, const Chain& chain);

/// The features for profiles, in the input's units but normalized and adjusted if the run did that. Of a sparse table,
/// those that differ most between the clusters.
[[nodiscard]] std::vector<Column> profiled_features(const Table& table, const Result& result);

struct Markers {
  /// On the scale that was clustered: normalized, logged and adjusted, but neither centred nor selected.
  std::vector<Column> features;
  std::vector<bool> used;  ///< Whether the preprocessing kept each for the clustering.
  std::vector<std::vector<Marker>> clusters;
};

/// The markers of a result's clusters, measured on these rows or, if none are given, on all.
[[nodiscard]] Markers markers_of(const Table& table, const Result& result, std::span<const Index> rows = {});

}  // namespace coterie
