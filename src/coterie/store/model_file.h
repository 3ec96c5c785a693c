#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "coterie/model/predict.h"

namespace coterie {

/// The bytes of a model file, which every later version of coterie can read.
[[nodiscard]] std::string save_model(const Model& model);

/// Refuses a file that is damaged or of a newer format.
[[nodiscard]] std::shared_ptr<const Model> load_model(std::string_view bytes);

}  // namespace coterie
