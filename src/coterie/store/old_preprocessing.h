#pragma once

#include "coterie/model/model.h"
#include "coterie/store/archive.h"

namespace coterie {

/// Reads the preprocessing of a model of format 1 or 2, as a chain. The model has its recipe and its columns already.
[[nodiscard]] Chain read_old_preprocessing(Archive& archive, const Model& model);

}  // namespace coterie
