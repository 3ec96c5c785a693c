#pragma once

#include <string>
#include <vector>

#include "coterie/ensemble/heuristics.h"
#include "coterie/methods/method.h"

namespace coterie {

/// The clusterers that members can be.
[[nodiscard]] std::vector<std::string> base_names();

/// Fills the recipe's blanks from a preset's choices, and then the heuristics' numbers from their defaults.
/// The members' sizes grow where k outgrows them. If the recipe names a distance, or the table has only
/// dissimilarities, members on distances take the place of a preset's members on features.
void complete_members(Recipe& recipe, Recipe preset, const Table& table, Remarks& remarks);

/// Refuses a base on features if the table has only dissimilarities.
void check_bases(const Recipe& recipe, const Table& table);

/// Refuses the recipe if it sets one of these fields, for which its preset has no use.
void refuse_parts(const Recipe& recipe, const std::vector<std::string_view>& fields);

/// Fits a member of any of the recipe's bases as planned, with at most `most_k` clusters. The objects outlive it.
using MemberGrower = std::function<Labeling(std::string_view base, const MemberPlan& plan, Random& random)>;
[[nodiscard]] MemberGrower member_grower(const Recipe& recipe, const Objects& objects, int most_k, Remarks& remarks);

/// Members that each draw a clusterer from the recipe's bases, and differ by its heuristics.
[[nodiscard]] Growth growth_by_heuristics(const Recipe& recipe, const Objects& objects, Remarks& remarks);

/// The members that these jobs give, in order. They are grown in parallel.
[[nodiscard]] std::vector<Labeling> grow(const Growth& growth, Index first_job, Index last_job);

}  // namespace coterie
