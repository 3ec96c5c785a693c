// How far each of several views supports the clusters.

#include <algorithm>
#include <cmath>

#include "coterie/base/text.h"
#include "coterie/report/numbering.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"

namespace coterie {

void add_view_support(Page& page, const Findings& findings) {
  constexpr Label kMaxClustersAcross = 10;
  if (findings.result.views.empty()) return;
  const Label k = std::min(findings.partition().k(), kMaxClustersAcross);
  Grid grid{{"View", "Objects", "Agreement"}};
  for (Label c = 0; c < k; ++c) grid.header.push_back(Entry::cluster(c, std::to_string(page_number(c))));
  for (const auto& [name, objects, agreement, confidence] : findings.result.views) {
    std::vector<Entry> row{name, grouped(objects), to_step(agreement, 0.01)};
    for (const double mean : std::span(confidence).first(k))
      row.push_back(Entry::shaded(to_step(mean, 0.01), consensus_colour(std::isnan(mean) ? 0 : mean)));
    grid.rows.push_back(std::move(row));
  }
  page.heading("Views");
  page.table(
      "Each view’s support for the clusters",
      format_text("Agreement is the adjusted Rand index between the clusters and those that the view gives alone. "
                  "Under each cluster is the mean confidence that the view’s own clusterings give its objects: "
                  "about {:.2f} if the view knows nothing of the clusters, and 1 if it sets this one apart.",
                  1.0 / findings.partition().k()),
      grid);
}

}  // namespace coterie
