#include "coterie/methods/resampling.h"

#include <algorithm>

#include "coterie/base/parallel.h"
#include "coterie/base/text.h"
#include "coterie/ensemble/resampling.h"

namespace coterie {

void make_room_for_resampling(Recipe& recipe, Recipe& preset, Remarks& remarks) {
  if (!recipe.resampling) return;
  const auto leave_out = [&](const std::string& heuristic, std::string_view reason) {
    if (recipe.heuristics && std::ranges::count(*recipe.heuristics, heuristic) > 0) {
      refuse("--resampling {} {}, so '{}' cannot be among the --heuristics", *recipe.resampling, reason, heuristic);
    }
    if (!recipe.heuristics && std::erase(*preset.heuristics, heuristic) > 0) {
      remarks.note(format_text("--resampling {} {}, so the preset's heuristic {} is left out.", *recipe.resampling,
                               reason, heuristic));
    }
  };
  leave_out("subsample", "draws the members' rows");
  if (recipe.resampling != "adaptive") return;
  leave_out("random-k", "needs members of one size");
  if (!recipe.member_k) recipe.member_k = recipe.k->most;
}

Growth resampled_growth(const Recipe& recipe, Index objects, const GrowMember& grow_member) {
  const Random random = Random(*recipe.seed).branch("resampling");
  if (recipe.resampling != "adaptive") {
    return {*recipe.members, [=, bootstrap = recipe.resampling.has_value()](Index job) {
              Random stream = random.branch("member", job);
              return std::vector{grow_member(job, bootstrap ? bootstrap_rows(objects, stream) : std::vector<Index>())};
            }};
  }
  return {1, [=, count = *recipe.members](Index) {
            Random stream = random;
            AdaptiveSampler sampler(objects);
            std::vector<Labeling> members;
            for (Index number = 0; number < count; ++number) {
              report_progress("members", number, count);
              sampler.learn(members.emplace_back(grow_member(number, sampler.draw(stream))));
            }
            return members;
          }};
}

}  // namespace coterie
