#pragma once

#include "coterie/result/result.h"

namespace coterie {

/// How much of the evidence speaks for partitions that differ from the answer. Both figures run from 0 to 1.
struct Instability {
  /// The mean over the members of the fraction of the objects that they place in another cluster than the answer does,
  /// when the clusters are matched one to one.
  double members = 0;

  /// The support for the other k whose partitions place more than a tenth of the objects so; and the best of those k.
  double other_k = 0;
  int rival_k = 0;
};

/// For a result of the preset `auto`, whose members all aim at the answer's k.
[[nodiscard]] Instability instability_of(const Result& result);

/// Warns where a rival partition or another k is about as good as the answer.
void warn_of_instability(Result& result);

}  // namespace coterie
