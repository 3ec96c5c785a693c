// The baseline of Pełka (2012): one clusterer, run once for each k, with k chosen by the vote of three indices.

#include "coterie/base/message.h"
#include "coterie/methods/bases.h"
#include "coterie/methods/preset.h"

namespace coterie {
namespace {

class SingleMethod final : public Method {
 public:
  explicit SingleMethod(const Recipe& recipe)
      : bases_(required(recipe.base)), max_rounds_(recipe.max_rounds.value_or(Heuristics().max_rounds)) {}

  void check(const Plan&, const Table& table) const override { bases_.check(table); }

  /// A job for each k.
  [[nodiscard]] MemberJobs member_jobs(const Plan& plan, const Objects& objects, Remarks& remarks) const override {
    const MemberFitter fit = member_fitter(plan, bases_, objects, plan.k.most, MemberSamples::shared, remarks);
    return {plan.k.most - plan.k.least + 1, [this, &plan, fit](Index job) {
              const int k = plan.k.least + static_cast<int>(job);
              Random random = Random(plan.seed).branch("k", k);
              return std::vector{fit(*bases_.begin(), {.k = k, .max_rounds = max_rounds_}, random)};
            }};
  }

  [[nodiscard]] std::vector<Candidate> propose(const Plan&, const Ensemble& members, Remarks&) const override {
    std::vector<Candidate> candidates;
    for (const Labeling& member : members) {
      candidates.push_back({member.member()->k, Partition(member.labels()), Ensemble(std::vector{member})});
    }
    return candidates;
  }

  [[nodiscard]] MethodText describe(const Plan& plan, Bibliography& bibliography) const override {
    return {format_text("They were clustered once{}, by {}.", for_each_k_in_words(plan), bases_.describe(bibliography)),
            bases_.describe_missing_values()};
  }

  [[nodiscard]] Footprint footprint(const Plan& plan, const Objects& objects) const override {
    return bases_.footprint(objects, plan.k.most - plan.k.least + 1, (plan.k.least + plan.k.most) / 2.0);
  }

  [[nodiscard]] bool fits_on_distances() const override { return bases_.any_on_distances(); }

 private:
  Bases bases_;
  int max_rounds_;
};

void complete_single_method(Recipe& recipe, const Table&, Remarks& remarks) {
  set_default_scale(recipe, "none");
  set_default(recipe.members, 1);
  set_default(recipe.base, {"pam"});
  set_default(recipe.k_rule, "vote");
  const OptionRef preset = option("preset", *recipe.preset);
  if (recipe.members != 1) {
    throw InputError("options_conflict", message("{} has one member; leave out {}", preset, option("members")));
  }
  if (recipe.base->size() > 1) throw InputError("options_conflict", message("{} takes one {}", preset, option("base")));
  remarks.note("single_member", "A single method has no second opinion, so its confidence says nothing.");
}

std::shared_ptr<const Method> single_method(const Recipe& recipe) {
  return std::make_shared<const SingleMethod>(recipe);
}

}  // namespace

Preset single_method_preset() {
  return {.name = "single-method",
          .complete = complete_single_method,
          .method = single_method,
          .default_k = {2, 15},
          .refused_options = {"heuristics", "consensus"}};
}

}  // namespace coterie
