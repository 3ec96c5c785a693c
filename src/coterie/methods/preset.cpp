#include "coterie/methods/preset.h"

#include <array>

#include "coterie/base/named.h"

namespace coterie {
namespace {

class GivenMembers final : public Method {
 public:
  [[nodiscard]] MemberJobs member_jobs(const Plan&, const Objects&, Remarks&) const override { return {}; }
  [[nodiscard]] MethodText describe(const Plan&, Bibliography&) const override { return {}; }
  [[nodiscard]] bool fits_members() const override { return false; }
};

}  // namespace

std::span<const Preset> presets() {
  static const std::array all{auto_preset(),        hadjitodorov_preset(),  pelka_preset(),   monti_preset(),
                              de_carvalho_preset(), single_method_preset(), segments_preset()};
  return all;
}

const Preset& preset_of(const Recipe& recipe) {
  return recipe.preset ? named(presets(), *recipe.preset, "preset") : presets().front();
}

void set_default_scale(Recipe& recipe, std::string scale) {
  if (recipe.scale.value_or("auto") == "auto") recipe.scale = std::move(scale);
}

std::shared_ptr<const Method> given_members_method() { return std::make_shared<const GivenMembers>(); }

}  // namespace coterie
