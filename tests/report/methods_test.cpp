#include "coterie/report/methods.h"

#include <algorithm>

#include "coterie/config/recipe_fields.h"
#include "coterie/pipeline/cluster.h"
#include "coterie/report/phrases.h"
#include "coterie/report/references.h"
#include "support/samples.h"

namespace coterie {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> choices_of(std::string_view field) {
  return std::ranges::find(recipe_fields(), field, &RecipeField::name)->choices();
}

/// Every year in these texts ends a citation.
void expect_a_reference_for_each_citation(const std::string& prose) {
  std::size_t years = 0;
  for (int year = 1950; year < 2030; ++year) {
    const std::string ending = " " + std::to_string(year);
    for (auto at = prose.find(ending); at != std::string::npos; at = prose.find(ending, at + 1)) {
      const auto start = prose.find_last_of("(;", at);
      EXPECT_EQ(references_in(prose.substr(start, at + ending.size() - start)).size(), 1) << prose;
      ++years;
    }
  }
  EXPECT_LE(references_in(prose).size(), years) << prose;
}

std::string methods_of(const Recipe& recipe) {
  const Table table = test::clear_blobs(40);
  std::string prose = describe_methods(cluster(table, recipe), table, nullptr);
  expect_a_reference_for_each_citation(prose);
  return prose;
}

TEST(Methods, EveryMethodHasAPhraseAndItsReferences) {
  for (const auto& [field, in_words] :
       {std::pair("base", &base_in_words), std::pair("distance", &distance_in_words),
        std::pair("consensus", &consensus_in_words), std::pair("k_rule", &k_rule_in_words)}) {
    for (const std::string& name : choices_of(field)) {
      EXPECT_THAT(in_words(name), Not(HasSubstr("“"))) << "add it to report/phrases.cpp";
      expect_a_reference_for_each_citation(in_words(name));
    }
  }
}

TEST(Methods, EveryPresetIsDescribedInItsOwnWords) {
  const std::map<std::string, std::string> expected{
      {"auto", "trial clusterings"},
      {"hadjitodorov", "(Hadjitodorov and Kuncheva 2007), we made 120 clusterings by k-means"},
      {"pelka", "(Ichino and Yaguchi 1994), with γ = 0.5 and order 2"},
      {"monti", "subsamples of 80% of the objects"},
      {"de-carvalho", "a relevance weight learned for each matrix in each cluster"},
      {"single-method", "clustered once"}};
  for (const std::string& preset : choices_of("preset")) {
    EXPECT_THAT(methods_of({.preset = preset, .k = 3}),
                AllOf(HasSubstr(expected.at(preset)), HasSubstr("was set to 3")));
  }
}

TEST(Methods, FollowTheOptionsNotThePreset) {
  EXPECT_THAT(methods_of({.preset = "hadjitodorov",
                          .k = {{2, 5}},
                          .seed = 7,
                          .top_features = 4,
                          .scale = "range",
                          .members = 11,
                          .heuristics = {{"noise"}},
                          .member_k = 6,
                          .consensus = "mcla",
                          .null_tables = 0}),
              AllOf(HasSubstr("seed 7"), HasSubstr("the 4 with the largest"), HasSubstr("unit range"),
                    HasSubstr("11 clusterings"), HasSubstr("asked for 6 clusters"), HasSubstr("random labels for 5%"),
                    HasSubstr("MCLA"), HasSubstr("chosen from 2 to 5"), Not(HasSubstr("projection")),
                    Not(HasSubstr("Monte Carlo"))));
}

}  // namespace
}  // namespace coterie
