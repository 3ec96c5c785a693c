#include <numeric>

#include "coterie/report/numbering.h"
#include "coterie/report/palette.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/service_lines.h"
#include "coterie/report/words.h"

namespace coterie {

void add_succession(Page& page, const Findings& findings) {
  constexpr Index kMaxClusters = 20;
  if (!findings.result.succession) return;
  const Matrix<double>& moves = findings.result.succession->moves;
  page.heading("Since the earlier model");
  page.paragraph(page_text(succession_in_words(*findings.result.succession)));
  if (moves.rows() > kMaxClusters || moves.columns() > kMaxClusters) return;
  Grid grid{{"Earlier cluster"}};
  for (Label b = 0; b < moves.columns(); ++b) grid.header.push_back(Entry::cluster(b, std::to_string(page_number(b))));
  for (Label a = 0; a < moves.rows(); ++a) {
    const double total = std::reduce(moves.row(a).begin(), moves.row(a).end());
    if (total == 0) continue;
    std::vector<Entry>& row = grid.rows.emplace_back(1, Entry::cluster(a, std::to_string(page_number(a))));
    for (const double count : moves.row(a))
      row.push_back(Entry::shaded(grouped(static_cast<Index>(count)), consensus_colour(0.35 * count / total)));
  }
  page.table("Moves", "The objects by the earlier model’s cluster and by their cluster now. Novel ones are left out.",
             grid);
}

}  // namespace coterie
