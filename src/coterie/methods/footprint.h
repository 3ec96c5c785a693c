#pragma once

#include "coterie/ensemble/objects.h"
#include "coterie/plan/plan.h"

namespace coterie {

/// What a method's members will take, as far as that can be foreseen. None of it depends on the threads.
struct Footprint {
  double kept_bytes = 0;  ///< The members with their labels, and whatever else stays until the run ends.
  double job_bytes = 0;   ///< What each thread needs while it fits a member.
  double seconds = 0;     ///< On one core, for the work that grows with the square of the objects.

  // The greatest ensemble that a consensus will be found for.
  int k = 1;
  double clusters_each = 1;
  bool has_missing = false;
};

/// The bytes of one copy of the objects' features, and of their table.
[[nodiscard]] double feature_bytes(const Objects& objects);
[[nodiscard]] double table_bytes(const Table& table);

/// A member with so many clusters and its labels for so many objects, without its parameters.
[[nodiscard]] double labeling_bytes(double objects, double clusters);

/// The centres and the view of a member that sees so many features.
[[nodiscard]] double parameter_bytes(const Objects& objects, double features, double clusters);

/// So many members on features, of which each may copy the features twice.
[[nodiscard]] Footprint footprint_on_features(const Objects& objects, double members, double clusters_each);

/// The same for the members of `DistanceMembers`.
[[nodiscard]] Footprint footprint_on_distances(const Objects& objects, double members, double clusters_each);

}  // namespace coterie
