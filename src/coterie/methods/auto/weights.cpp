// Written by `scripts/experiment fit_default --write`.

#include "coterie/methods/auto/weights.h"

namespace coterie {

const ScoreWeights kFittedWeights{.trial = {-2.8, -1.0, 1.26, 1.1, -1.06, 0.82, 0.29, 1.53, 2.3, 1.7},
                                  .k = {-0.8, -0.97, 0, 1.17, 1.67, 1.25, 0.44, 0, 0.5, 0.66, 2.4}};

}  // namespace coterie
