#include "coterie/validate/anmi.h"

#include "coterie/ensemble/membership.h"
#include "coterie/validate/agreement.h"

namespace coterie {

double anmi(const Ensemble& ensemble, const Partition& partition) {
  const Membership membership(ensemble);
  const SparseMatrix overlaps = membership.sparse_overlaps(partition);
  double information = 0;
  Index labels = 0;
  for (Index l = 0; l < ensemble.size(); ++l) {
    labels += ensemble[l].labelled();
    std::vector<Contingency::Cell> cells;
    bool a_varies = false;
    bool b_varies = false;
    for (Label a = 0; a < ensemble[l].k(); ++a) {
      const Index row = membership.first_cluster(l) + a;
      for (Index entry = overlaps.starts[row]; entry < overlaps.starts[row + 1]; ++entry) {
        const Label b = overlaps.columns[entry];
        cells.push_back({a, b, static_cast<Index>(overlaps.values[entry])});
        a_varies = a_varies || a != cells.front().a;
        b_varies = b_varies || b != cells.front().b;
      }
    }
    if (!a_varies || !b_varies) continue;
    const Contingency table(std::move(cells));
    information += static_cast<double>(table.total) * geometric_nmi(table);
  }
  return labels > 0 ? information / static_cast<double>(labels) : 0;
}

}  // namespace coterie
