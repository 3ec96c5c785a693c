// With few objects a fitted margin follows the groups too closely, and the noise in the later components hides them
// from k-means. This model fits nothing, and looks at the first components alone.

#include <algorithm>

#include "coterie/numeric/vectors.h"
#include "coterie/simulate/copula.h"
#include "coterie/structure/clumping.h"
#include "coterie/structure/null_models/null_model.h"

namespace coterie {
namespace {

constexpr Index kLeadingComponents = 2;

class UnimodalComponents final : public NullModel {
 public:
  UnimodalComponents(const OrderedFeatures& features, const Random& random) : objects_(features.values.columns()) {
    for (const std::vector<float>* deviations : {&features.alike, &features.own_units}) {
      Matrix<float> values = features.values;
      for (Index j = 0; j < values.rows(); ++j) {
        centre(values.row(j));
        normalise(values.row(j), (*deviations)[j]);
      }
      if (features.without_levels) centre_objects(values);
      const Matrix<float> components = leading_components(values, kLeadingComponents, random);
      for (Index c = 0; c < components.rows(); ++c) split_ = std::max(split_, split_in_two(components.row(c)));
    }
  }

  [[nodiscard]] std::vector<double> observed(Random /*random*/) const override {
    constexpr double kAllowance = 0.1;
    return {split_ - kAllowance};
  }

  [[nodiscard]] std::vector<double> reference(Random random) const override {
    double split = 0;
    std::vector<float> component(objects_);
    for (Index c = 0; c < kLeadingComponents; ++c) {
      for (float& x : component) x = static_cast<float>(random.uniform());
      split = std::max(split, split_in_two(component));
    }
    return {split};
  }

 private:
  Index objects_;
  double split_ = 0;
};

}  // namespace

std::unique_ptr<const NullModel> unimodal_components(const OrderedFeatures& features, const Random& random) {
  if (!features.is_small_and_wide()) return nullptr;
  return std::make_unique<const UnimodalComponents>(features, random);
}

}  // namespace coterie
