#pragma once

#include <memory>
#include <string>
#include <vector>

#include "command.h"
#include "coterie/base/error.h"
#include "coterie/base/run_options.h"
#include "coterie/model/predict.h"
#include "coterie/plan/recipe.h"

namespace coterie::cli {

/// A recipe as the command line gives it: options on top of an optional file.
struct RecipeArguments {
  Recipe changes;
  std::string like;  ///< An earlier model's file.
  std::shared_ptr<const Model> earlier;
  std::string file;

  /// An option for each field but those left out; with `for_combine`, only those that apply to ready members.
  [[nodiscard]] std::vector<Option> options(bool for_combine, const std::vector<std::string>& left_out = {});
  [[nodiscard]] Recipe recipe(bool for_combine = false) const;
};

/// --threads and --max-memory.
[[nodiscard]] std::vector<Option> machine_options(RunOptions& run);

/// The bytes of a file, or of standard input for "-".
[[nodiscard]] std::string read_file(const std::string& path);

/// What `read` makes of a file's bytes. Its complaints get the file's name.
template <class Read>
[[nodiscard]] auto read_as(const std::string& path, Read read) {
  const std::string bytes = read_file(path);
  try {
    return read(bytes);
  } catch (const InputError& error) {
    throw error.within(path);
  }
}

/// The words as one line that a POSIX shell reads back.
[[nodiscard]] std::string shell_line(const std::vector<std::string>& words);

}  // namespace coterie::cli
