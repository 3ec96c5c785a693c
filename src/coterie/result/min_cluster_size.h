#pragma once

#include "coterie/result/result.h"

namespace coterie {

/// Dissolves the candidate's clusters of fewer than `min_size` objects, from the smallest on. Each of their objects
/// joins the remaining cluster that it is most often with, or the largest if it is never with any.
void dissolve_small_clusters(Candidate& candidate, Index min_size);

}  // namespace coterie
