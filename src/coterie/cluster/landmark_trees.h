#pragma once

#include <vector>

#include "coterie/base/dendrogram.h"
#include "coterie/cluster/landmarks.h"

namespace coterie {

// Hierarchies over landmarks that follow shapes of any form. Only the order of their merges has a meaning.

/// Genie (Gagolewski, Bartoszuk and Cena 2016): single linkage, except that while the Gini index of the clusters'
/// sizes is above `inequality`, the next merge must involve a smallest cluster. So stray objects are absorbed
/// before large groups join; 1 gives plain single linkage. O(P² d).
[[nodiscard]] Dendrogram genie_tree(const Landmarks& landmarks, double inequality = 0.3);

/// Paris (Bonald et al. 2018): merges the two clusters with the most links for the product of their sizes. Those
/// that nothing links merge last, by their mean distance. O(P² d).
[[nodiscard]] Dendrogram paris_tree(const Landmarks& landmarks, const SparseMatrix& links);

/// Ward's linkage (Ward 1963), with each landmark counting for the objects that it stands for. O(P² d).
[[nodiscard]] Dendrogram ward_tree(const Landmarks& landmarks);

/// The landmarks' labels in k clusters, or each in its own if they are fewer.
[[nodiscard]] std::vector<Label> cut_tree(const Dendrogram& tree, int k);

}  // namespace coterie
