#pragma once

#include <vector>

#include "command.h"
#include "coterie/io/read_options.h"
#include "coterie/model/predict.h"

namespace coterie::cli {

/// The options of a command that reads a table.
[[nodiscard]] std::vector<Option> input_options(io::ReadOptions& options);

/// The same, for a command that ready-made dissimilarities cannot serve.
[[nodiscard]] std::vector<Option> feature_options(io::ReadOptions& options);

/// Those of them that apply to a file of labels.
[[nodiscard]] std::vector<Option> labeling_options(io::ReadOptions& options);

/// The bytes of a model file that remembers how its table was read.
[[nodiscard]] std::string save_with_reading(const Model& model, const io::ReadOptions& options);

/// Makes the options read a table as the model's was read, wherever they do not say otherwise.
void read_like(const Model& model, io::ReadOptions& options);

}  // namespace coterie::cli
