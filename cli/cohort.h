#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "command.h"
#include "coterie/explain/survival.h"
#include "coterie/io/read_table.h"
#include "coterie/model/predict.h"

namespace coterie::cli {

/// A table, and the follow-up of its objects if --survival names one.
struct Cohort {
  Table table;
  std::optional<FollowUp> follow_up;

  /// Null without a follow-up.
  [[nodiscard]] std::shared_ptr<const Survival> survival(std::span<const Label> labels, int k, Remarks& remarks) const;
};

/// The options for a cohort that `cluster` and `predict` share.
struct CohortArguments {
  std::vector<std::string> views;  ///< Each is NAME=FILE.
  std::string within;
  std::string survival;

  [[nodiscard]] std::vector<Option> options();

  /// The files that they name.
  [[nodiscard]] std::vector<std::string> files() const;

  [[nodiscard]] std::vector<std::string> view_names() const;

  /// The model of a run, which then remembers its --within.
  [[nodiscard]] std::shared_ptr<const Model> remembered_in(std::shared_ptr<const Model> model) const;

  /// Warns if a model that was fitted within a cluster is to label objects that were not chosen by theirs.
  void check_against(const Model& model, Remarks& remarks) const;

  /// Reads the file at `path` or else the views, with the `covariates` to adjust for. `cells`, if given, get the
  /// file's own columns.
  [[nodiscard]] Cohort read(const std::string& path, io::ReadOptions reading,
                            const std::vector<std::string>& covariates, std::vector<TextColumn>* cells) const;
};

}  // namespace coterie::cli
