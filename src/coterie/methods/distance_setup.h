#pragma once

// From a recipe to the distances that it asks for.

#include "coterie/config/recipe_fields.h"
#include "coterie/ensemble/objects.h"
#include "coterie/ensemble/space.h"

namespace coterie {

[[nodiscard]] bool is_distance_base(std::string_view name);

/// Whether k is chosen by an index on distances; and whether anything in the recipe measures the table.
[[nodiscard]] bool chooses_by_index(const Recipe& recipe);
[[nodiscard]] bool measures_table(const Recipe& recipe);

/// Fills in the distance and its numbers, if the recipe measures the table. Refuses one that is named for
/// ready-made dissimilarities.
void complete_distance(Recipe& recipe, const Table& table);

/// The distance of that name with the recipe's numbers, fitted to these columns of a scaled table, or to all.
[[nodiscard]] Metric metric_of(const Recipe& recipe, const std::string& name, const Table& table,
                               std::span<const Index> columns = {});

/// For a preset whose candidates come from no consensus: refuses a rule for k that needs one.
void require_index_on_data(const Recipe& recipe);

/// The objects under the distances of a complete recipe: the table's ready-made ones, or one for each distance
/// named and each group of variables. Refuses a distance that is undefined on them.
[[nodiscard]] Space space_of(const Recipe& recipe, const Objects& objects, Remarks& remarks);

/// The mean off the diagonal, by which matrices are brought to one scale.
[[nodiscard]] double mean_distance(const Matrix<double>& square);

/// Whether the field bears on `distances`.
[[nodiscard]] bool applies_to_distances(const RecipeField& field);

/// The work of `distances` short of the matrix. It completes the recipe.
[[nodiscard]] Distances prepare_distances(const Table& table, Recipe& recipe, Remarks& remarks);

}  // namespace coterie
