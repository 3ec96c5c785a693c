#pragma once

#include <string>
#include <vector>

#include "answer.h"
#include "cohort.h"
#include "options.h"

namespace coterie::cli {

/// The arguments that `cluster`, `combine` and `search` share.
struct Job {
  std::vector<std::string> paths;
  io::ReadOptions reading;
  CohortArguments cohort;
  RecipeArguments method;
  Destinations destinations;
  RunOptions machine;

  /// The same options, which also note in this job how they were given, for `command_for`.
  [[nodiscard]] std::vector<Option> noting(std::vector<Option> options);

  /// Refuses at once what could not be written.
  [[nodiscard]] io::Outputs reserve_outputs() const;

  /// `cells` are filled if --append needs them.
  [[nodiscard]] Cohort read_cohort(std::vector<TextColumn>& cells) const;
  [[nodiscard]] Table read_table(std::vector<TextColumn>& cells) const { return read_cohort(cells).table; }

  /// The shell line that runs a command on the same input with this recipe.
  [[nodiscard]] std::vector<std::string> command_for(const std::string& command, const Recipe& recipe) const;

 private:
  std::vector<std::string> noted_;
};

}  // namespace coterie::cli
