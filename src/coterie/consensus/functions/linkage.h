#pragma once

#include "coterie/cluster/linkage.h"
#include "coterie/consensus/consensus.h"
#include "coterie/ensemble/distinct.h"

namespace coterie {

/// The cuts of a tree over the distinct rows of the label matrix, and the same tree over all objects, in which
/// identical rows merge first, at height 0. A cut never parts identical rows. Heights are multiplied by `unit`.
[[nodiscard]] Consensus cut_tree(const Dendrogram& tree, const DistinctRows& rows, KRange k, double unit = 1);

}  // namespace coterie
