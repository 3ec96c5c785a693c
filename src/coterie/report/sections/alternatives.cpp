// Other partitions into as many clusters, which other trials support.

#include "coterie/base/prose.h"
#include "coterie/base/text.h"
#include "coterie/base/words.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"

namespace coterie {

void add_alternatives(Page& page, const Findings& findings) {
  const std::vector<Alternative>& alternatives = findings.result.alternatives;
  if (alternatives.size() < 2) return;
  Grid grid{.header = {"Answer", "Follows", "Sizes", "Agreement with this one"}, .text_columns = 3};
  for (const Alternative& alternative : alternatives) {
    std::vector<std::string> sizes;
    for (const Index size : alternative.partition.cluster_sizes()) sizes.push_back(grouped(size));
    grid.rows.push_back({grid.rows.empty() ? "This one" : format_text("Alternative {}", grid.rows.size() + 1),
                         alternative.features.empty() ? "no single feature" : listed(alternative.features),
                         first_few(sizes),
                         format_text("{:.2f}", compare(findings.partition(), alternative.partition, "adjusted_rand"))});
  }
  page.table("Other sound answers",
             "The table can be divided into this many clusters in more than one way, and nothing in it says which way "
             "is meant. Agreement is the adjusted Rand index.",
             grid);
}

}  // namespace coterie
