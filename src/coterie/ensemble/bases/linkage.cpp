#include <algorithm>

#include "coterie/base/works.h"
#include "coterie/cluster/linkage.h"
#include "coterie/ensemble/base_clusterer.h"

namespace coterie {
namespace {

template <Linkage Kind>
DistanceFitter fit_tree(const DistanceSource& distances, int) {
  Dendrogram tree = agglomerate(distances.rows(), Kind);
  // A cut never parts identical objects.
  const Index distinct = 1 + std::ranges::count_if(tree.merges, [](const auto& merge) { return merge.height > 0; });
  return [tree = std::move(tree), distinct](int k) {
    return DistanceFit{tree.cut(static_cast<int>(std::min<Index>(k, distinct))).labels()};
  };
}

}  // namespace

BaseClusterer single_linkage_base() {
  return {.name = "single",
          .description = {"single linkage"},
          .suits = "connected shapes",
          .fit_distances = fit_tree<Linkage::single>};
}

BaseClusterer average_linkage_base() {
  return {.name = "average",
          .description = {"average linkage"},
          .suits = "groups that lie apart",
          .fit_distances = fit_tree<Linkage::average>};
}

BaseClusterer complete_linkage_base() {
  return {.name = "complete",
          .description = {"complete linkage"},
          .suits = "groups of small diameter",
          .fit_distances = fit_tree<Linkage::complete>};
}

BaseClusterer ward_linkage_base() {
  return {.name = "ward",
          .description = {"Ward’s linkage", {&works::kWard1963}},
          .suits = "round groups of similar size",
          .fit_distances = fit_tree<Linkage::ward>};
}

}  // namespace coterie
