#include "coterie/ensemble/base_clusterer.h"

#include <algorithm>
#include <array>

#include "coterie/base/named.h"
#include "coterie/base/parallel.h"

namespace coterie {

// Each is defined in a file of bases/.
BaseClusterer kmeans_base();
BaseClusterer gaussian_base();
BaseClusterer spectral_base();
BaseClusterer genie_base();
BaseClusterer paris_base();
BaseClusterer landmark_ward_base();
BaseClusterer tied_gaussian_base();
BaseClusterer latent_class_base();
BaseClusterer leiden_base();
BaseClusterer custom_base();
BaseClusterer pam_base();
BaseClusterer single_linkage_base();
BaseClusterer average_linkage_base();
BaseClusterer complete_linkage_base();
BaseClusterer ward_linkage_base();

std::span<const BaseClusterer> base_clusterers() {
  static const std::array table{
      kmeans_base(),          gaussian_base(),         spectral_base(),      genie_base(),
      paris_base(),           landmark_ward_base(),    tied_gaussian_base(), latent_class_base(),
      leiden_base(),          custom_base(),           pam_base(),           single_linkage_base(),
      average_linkage_base(), complete_linkage_base(), ward_linkage_base(),
  };
  return table;
}

TrialFitter prepare_trial(const BaseClusterer& base, const TrialData& data, Random random) {
  if (base.trials.prepare != nullptr) return base.trials.prepare(data, random);
  return [&base, data, random](int k) {
    Random stream = random.branch("k", k);
    FeatureFit fit = std::move(base.fit(*data.training, k, {.max_rounds = data.max_rounds}, stream).front());
    fit.labels = base.label(*data.all, fit.parameters);
    return fit;
  };
}

const BaseClusterer& base_clusterer(std::string_view name) { return named(base_clusterers(), name, "base clusterer"); }

bool is_distance_base(std::string_view name) {
  const BaseClusterer* base = find_named(base_clusterers(), name);
  return base != nullptr && base->uses_distances();
}

std::vector<std::string> base_names() {
  std::vector<std::string> names = names_of(base_clusterers());
  std::erase_if(names, [](const std::string& name) { return base_clusterer(name).is_custom; });
  return names;
}

std::vector<std::string> distance_base_names() {
  std::vector<std::string> names = names_of(base_clusterers());
  std::erase_if(names, std::not_fn(is_distance_base));
  return names;
}

std::vector<Label> label_by_features(const Member& member, const Objects& objects) {
  constexpr Index kBlockValues = 1 << 16;
  const BaseClusterer& base = base_clusterer(member.base);
  if (member.lens.is_plain(objects)) return base.label(objects.features, member.parameters);
  std::vector<Label> labels(objects.size());
  const Index block = 1 + (kBlockValues / (Tiles::kWidth * objects.features.features()));
  parallel_blocks(objects.features.tiles(), block, [&](Index begin, Index end) {
    const std::vector<Label> part = base.label(member.lens.of_tiles(objects, begin, end), member.parameters);
    std::copy(part.begin(), part.end(), labels.begin() + (begin * Tiles::kWidth));
  });
  return labels;
}

}  // namespace coterie
