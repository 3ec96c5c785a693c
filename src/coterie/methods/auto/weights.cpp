// Written by `scripts/experiment fit_default --write`.

#include "coterie/methods/auto/weights.h"

namespace coterie {

// clang-format off
const ScoreWeights kFittedWeights{
    .trial = {
        -3.18,  // cut
        -0.94,  // clean cut
         1.13,  // balance
         1.73,  // scatter
        -0.88,  // compactness
         0.77,  // gaussian
         0.45,  // latent class, few variables
         1.27,  // latent class, discrete
         2.71,  // nearest agreement
         1.22,  // shape agreement, few variables
    },
    .k = {
        -0.93,  // log k
        -1.49,  // two
         2.06,  // border step, few variables
         1.44,  // stability
         0.72,  // shape agreement
         1.01,  // tied gaussian
         0.48,  // latent class, discrete
         1.71,  // modularity, many rows and variables
         0.63,  // latent class, few variables
         1.42,  // latent class, few rows and variables
    },
};
// clang-format on

}  // namespace coterie
