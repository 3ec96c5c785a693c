#include "coterie/ensemble/member_weights.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "coterie/base/message.h"

namespace coterie {

Ensemble weighted_ensemble(const std::vector<Labeling>& members, std::span<const double> weights, Remarks& remarks) {
  const OptionRef name = option("member_weights");
  if (weights.size() != members.size()) {
    throw InputError("length_mismatch", message("{} has {} for {}", name, count_of(std::ssize(weights), "weight"),
                                                count_of(std::ssize(members), "clustering")));
  }
  const auto is_valid = [](double weight) { return weight >= 0 && std::isfinite(weight); };
  if (weights.empty() || !std::ranges::all_of(weights, is_valid) || std::ranges::max(weights) == 0)
    throw InputError("invalid_weights", message("{} must be finite numbers of at least 0, and not all 0", name));

  const double greatest = std::ranges::max(weights);
  const auto is_exact = [&](Index steps) {
    return std::ranges::all_of(weights, [&](double weight) {
      return std::abs(std::remainder(weight / greatest * static_cast<double>(steps), 1.0)) < 1e-9;
    });
  };
  const Index max_steps = std::clamp<Index>(Ensemble::kMostMembers / std::ssize(members), 1, 100);
  Index steps = 1;
  while (steps < max_steps && !is_exact(steps)) ++steps;
  if (!is_exact(steps)) {
    remarks.note("member_weights_rounded",
                 message("The members' weights were rounded to multiples of 1/{} of the greatest.", steps));
  }
  std::vector<Labeling> repeated;
  for (std::size_t m = 0; m < members.size(); ++m) {
    repeated.insert(repeated.end(), std::lround(weights[m] / greatest * static_cast<double>(steps)), members[m]);
  }
  return Ensemble(std::move(repeated));
}

Index distinct_members(const Ensemble& ensemble) {
  std::set<const void*> identities;
  for (const Labeling& member : ensemble) identities.insert(member.identity());
  return std::ssize(identities);
}

}  // namespace coterie
