#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "coterie/data/table.h"
#include "coterie/plan/problem.h"
#include "coterie/result/result.h"

namespace coterie {

/// One part of an ensemble, fitted on one machine, with all that is needed to join it to the others.
struct Shard {
  int number = 1;  ///< From 1 to `count`.
  int count = 1;
  Recipe recipe;  ///< Complete.
  std::uint64_t data_hash = 0;
  std::string build;  ///< The version and instruction set, which decide the rounding.

  Table table;  ///< Only its IDs, truth and annotations.
  Index table_rows = 0;
  std::vector<Index> rows;  ///< As in Problem.
  std::vector<Labeling> members;
  Remarks remarks;
  std::vector<double> outlier_scores;  ///< As in Problem.
  std::vector<Stray> strays;
};

/// Fits part `number` of `count`. The recipe needs one k.
[[nodiscard]] Shard fit_shard(const Table& table, const Recipe& recipe, int number, int count);

/// The result that one run would have given, but without a model. `changes` may set another consensus function.
/// Refuses a missing, repeated or foreign shard, by its name.
[[nodiscard]] Result join_shards(const std::vector<Shard>& shards, const std::vector<std::string>& names,
                                 const Recipe& changes = {});

}  // namespace coterie
