// The rows that were set aside as outliers.

#include "coterie/outliers/outliers.h"

#include <algorithm>

#include "coterie/base/text.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"

namespace coterie {

void add_outliers(Page& page, const Findings& findings) {
  constexpr Index kMaxListed = 10;
  const std::vector<double>& scores = findings.result.outlier_scores;
  if (scores.empty()) return;
  std::vector<Index> rows = iota(std::ssize(scores));
  std::erase_if(rows, [&](Index row) { return !is_outlier(scores[row]); });
  page.heading("Outliers");
  if (rows.empty()) return page.paragraph("Outliers were looked for, and none was found.");
  page.paragraph(format_text(
      "{} of the {} objects ({}) lay apart from every dense group. They were set aside before the clustering, have no "
      "cluster, and are left out of the rest of this page.",
      grouped(std::ssize(rows)), grouped(std::ssize(scores)),
      percent(static_cast<double>(rows.size()) / static_cast<double>(scores.size()))));
  if (!findings.with_rows) return;
  std::ranges::stable_sort(rows, {}, [&](Index row) { return -scores[row]; });
  Grid grid{{"Object", "Outlier score"}};
  for (const Index row : std::span(rows).first(std::min(std::ssize(rows), kMaxListed))) {
    grid.rows.push_back({shortened(findings.table.id(row), 60), format_text("{:.3g}", scores[row])});
  }
  page.table("The most isolated objects",
             "The score is an object’s mean distance to its nearest neighbours, over the most that would still count "
             "as part of a cluster. Above 1 it is an outlier.",
             grid);
}

}  // namespace coterie
