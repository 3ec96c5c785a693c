#include "coterie/store/members_file.h"

#include <algorithm>

#include "coterie/config/recipe_fields.h"
#include "coterie/store/serialize.h"

namespace coterie {

static void serialize(Archive& archive, Stray& stray) { archive(stray.row, stray.nearest); }

static void serialize(Archive& archive, Shard& shard) {
  archive(shard.number, shard.count, shard.recipe, shard.data_hash, shard.build, shard.table, shard.table_rows,
          shard.rows, shard.members, shard.remarks);
  archive.added(shard.outlier_scores, shard.strays);
}

namespace {

bool is_sound(const Shard& shard) {
  const Index n = shard.table_rows;
  const Index objects = shard.rows.empty() ? n : std::ssize(shard.rows);
  const auto covers_table = [&](const Column& column) { return column.size() == n; };
  const auto is_in_range = [&](const Stray& stray) {
    return stray.row >= 0 && stray.row < n && stray.nearest >= 0 && stray.nearest < std::ssize(shard.rows);
  };
  const Recipe& recipe = shard.recipe;
  return shard.number >= 1 && shard.number <= shard.count && shard.count <= Ensemble::kMostMembers && recipe.preset &&
         recipe.k && recipe.k->is_single() && recipe.k->most <= objects && recipe.seed && recipe.restarts &&
         (shard.table.ids.empty() || std::ssize(shard.table.ids) == n) &&
         (shard.table.weights.empty() || std::ssize(shard.table.weights) == n) &&
         (shard.outlier_scores.empty() || std::ssize(shard.outlier_scores) == n) &&
         (!shard.table.truth || covers_table(*shard.table.truth)) &&
         std::ranges::all_of(shard.table.annotations, covers_table) &&
         std::ranges::all_of(shard.rows, [&](Index row) { return row >= 0 && row < n; }) &&
         std::ranges::all_of(shard.strays, is_in_range) &&
         std::ranges::all_of(shard.members, [&](const Labeling& one) { return one.size() == objects && one.member(); });
}

}  // namespace

std::string save_shard(const Shard& shard) {
  Archive archive = Archive::writing("shard");
  archive.write(shard);
  return archive.finish();
}

Shard load_shard(std::string_view bytes) {
  Archive archive = Archive::reading("shard", bytes);
  Shard shard;
  archive(shard);
  archive.require_end();
  archive.require(is_sound(shard));
  check_values(shard.recipe);
  return shard;
}

bool is_shard(std::string_view start_of_file) { return Archive::holds("shard", start_of_file); }

}  // namespace coterie
