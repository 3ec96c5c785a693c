// The annotations that differ between the clusters.

#include <algorithm>

#include "coterie/base/text.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"

namespace coterie {
namespace {

constexpr Index kMaxAssociationsListed = 40;

std::string p_value_text(double p) { return p < 1e-300 ? "< 1e-300" : format_text("{:.2g}", p); }

std::string on_associations(const std::vector<Association>& tests) {
  constexpr std::size_t kMaxNamed = 6;
  std::vector<std::string> names;
  for (const Association& test : tests) {
    if (test.p_adjusted < kFalseDiscoveryRate) names.push_back(format_text("“{}”", shortened(test.name, 40)));
  }
  if (names.empty()) return "No annotation differs between the clusters by more than chance would explain.";
  if (const Index others = std::ssize(names) - Index{kMaxNamed}; others > 0) {
    names.resize(kMaxNamed);
    names.push_back(counted(others, "other annotation"));
  }
  return format_text(
      "The clusters differ in {} (adjusted p below {}). If a batch or another technical variable has a large effect, "
      "the clusters may reflect it.",
      listed(names), kFalseDiscoveryRate);
}

}  // namespace

void add_associations(Page& page, const Findings& findings) {
  const std::vector<Association>& tests = findings.associations;
  if (tests.empty()) return;
  page.heading("What else the clusters follow");
  page.paragraph(on_associations(tests));
  Grid grid{{"Annotation", "Test", "Objects", "Effect", "p", "Adjusted p"}, {}, 2};
  for (const Association& test : std::span(tests).first(std::min(std::ssize(tests), kMaxAssociationsListed))) {
    const std::string name = test.test == "chi-squared" ? "Chi-squared" : "Kruskal–Wallis";
    grid.rows.push_back({shortened(test.name, 60), test.is_permuted ? name + ", by permutation" : name,
                         grouped(test.objects), Entry::gauge(test.effect), p_value_text(test.p_value),
                         p_value_text(test.p_adjusted)});
  }
  page.table(std::ssize(tests) > kMaxAssociationsListed
                 ? format_text("The {} annotations of smallest p, among {}", kMaxAssociationsListed, tests.size())
                 : "Annotations against the clusters",
             "The effect runs from 0 to 1: Cramér’s V for categories, and the correlation ratio of the ranks for "
             "numbers. Adjusted p-values allow for the number of annotations, by the method of Benjamini and Hochberg.",
             grid);
}

}  // namespace coterie
