#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/base/partition.h"

namespace coterie {

/// A clusterer from outside the library, such as one of scikit-learn's. It labels the rows of `data`, with about
/// k clusters if it can be told a number; a negative label is noise. Several threads may call it at once.
using CustomClusterer = std::function<std::vector<Label>(Matrix<float> data, int k, std::uint64_t seed)>;

}  // namespace coterie
