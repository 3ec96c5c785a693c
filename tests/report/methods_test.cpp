#include "coterie/report/methods.h"

#include <algorithm>
#include <set>

#include "coterie/base/text.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/consensus/consensus.h"
#include "coterie/ensemble/base_clusterer.h"
#include "coterie/pipeline/cluster.h"
#include "coterie/report/phrases.h"
#include "coterie/select_k/k_rules.h"
#include "support/samples.h"

namespace coterie {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> choices_of(std::string_view field) {
  return std::ranges::find(recipe_fields(), field, &RecipeField::name)->choices();
}

/// Every year in the paragraph ends a citation. Its first author and its year must both be in one of the references.
void expect_a_reference_for_each_citation(const MethodsSection& methods) {
  const std::string& prose = methods.paragraph;
  std::set<std::string> citations;
  for (int year = 1950; year < 2030; ++year) {
    const std::string digits = std::to_string(year);
    for (auto at = prose.find(" " + digits); at != std::string::npos; at = prose.find(" " + digits, at + 1)) {
      const auto start = prose.find_first_not_of(' ', prose.find_last_of("(;", at) + 1);
      const std::string author = prose.substr(start, prose.find_first_of(" ,", start) - start);
      EXPECT_THAT(methods.references, testing::Contains(AllOf(testing::StartsWith(author), HasSubstr(digits))))
          << prose;
      citations.insert(prose.substr(start, at - start) + digits);
    }
  }
  EXPECT_EQ(methods.references.size(), citations.size()) << prose;
}

std::string methods_of(const Recipe& recipe, const Table& table = test::clear_blobs(40),
                       const RunOptions& options = {}) {
  const MethodsSection methods = describe_methods(cluster(table, recipe, options), table, nullptr);
  expect_a_reference_for_each_citation(methods);
  return methods.paragraph;
}

TEST(Methods, EveryMethodHasAPhraseAndItsReferences) {
  Bibliography bibliography;
  std::vector<std::string> phrases;
  for (const BaseClusterer& base : base_clusterers()) phrases.push_back(bibliography.cite(base.description));
  for (const ConsensusFunction& function : consensus_functions())
    phrases.push_back(bibliography.cite(function.description));
  for (const KRule& rule : k_rules()) phrases.push_back(bibliography.cite(rule.description));
  for (const std::string& name : choices_of("distance")) phrases.push_back(distance_in_words(name, bibliography));
  EXPECT_THAT(phrases, testing::Each(AllOf(Not(testing::IsEmpty()), Not(HasSubstr("“")))));
  expect_a_reference_for_each_citation({join(phrases), bibliography.references()});
}

TEST(Methods, SayThatTheConsensusRanOnRepresentativesOnlyIfItDid) {
  Table table = test::clear_blobs(40);
  table.remarks.note("example", "Left out 'sales representatives'.");
  EXPECT_THAT(methods_of({.k = 3}, table), Not(HasSubstr("representative")));
  EXPECT_THAT(methods_of({.preset = "hadjitodorov", .k = 3, .members = 10, .consensus = "pam"}, test::clear_blobs(600),
                         {.max_memory = 400'000}),
              HasSubstr("ran on representative objects"));
}

TEST(Methods, EveryPresetIsDescribedInItsOwnWords) {
  const std::map<std::string, std::string> expected{
      {"auto", "trial clusterings"},
      {"hadjitodorov", "(Hadjitodorov and Kuncheva 2007), we made 120 clusterings by k-means"},
      {"pelka", "(Ichino and Yaguchi 1994), with γ = 0.5 and order 2"},
      {"monti", "subsamples of 80% of the objects"},
      {"de-carvalho", "a relevance weight learned for each matrix in each cluster"},
      {"segments", "k-means"},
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
