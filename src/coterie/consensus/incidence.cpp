#include "coterie/consensus/incidence.h"

#include "coterie/base/random.h"
#include "coterie/ensemble/membership.h"

namespace coterie {

Lists clusters_of_objects(const Ensemble& ensemble) {
  const Membership membership(ensemble);
  Lists clusters;
  clusters.items.reserve(ensemble.objects() * ensemble.size());
  for (Index i = 0; i < ensemble.objects(); ++i) {
    for (Index l = 0; l < ensemble.size(); ++l) {
      if (const Label label = ensemble[l][i]; label != kNoLabel) clusters.add(membership.first_cluster(l) + label);
    }
    clusters.end_list();
  }
  return clusters;
}

void for_each_overlap_row(const Ensemble& ensemble, const std::function<void(Index, SparseSums&)>& use) {
  const Membership membership(ensemble);
  const Lists clusters = clusters_of_objects(ensemble);
  parallel_for(ensemble.size(), [&](Index l) {
    const Lists objects = Lists::by_group(ensemble[l].labels(), ensemble[l].k());
    SparseSums overlaps(membership.clusters());
    for (Index a = 0; a < objects.size(); ++a) {
      overlaps.expect(std::ssize(objects[a]) * ensemble.size());
      for (const Index i : objects[a]) overlaps.add_to_each(clusters[i], 1);
      use(membership.first_cluster(l) + a, overlaps);
    }
  });
}

Index unlinked_groups(const Ensemble& ensemble) {
  std::vector<Index> parents = iota(ensemble.objects());
  const auto root = [&](Index i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  Index groups = ensemble.objects();
  for (Index l = 0; l < ensemble.size() && groups > 1; ++l) {
    std::vector<Index> firsts(ensemble[l].k(), -1);
    for (Index i = 0; i < ensemble.objects(); ++i) {
      const Label label = ensemble[l][i];
      if (label == kNoLabel) continue;
      if (firsts[label] < 0) firsts[label] = i;
      const Index own = root(i);
      const Index other = root(firsts[label]);
      if (own == other) continue;
      parents[own] = other;
      --groups;
    }
  }
  return groups;
}

}  // namespace coterie
