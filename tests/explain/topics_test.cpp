#include "coterie/explain/topics.h"

#include <gmock/gmock.h>

#include "coterie/base/text.h"
#include "coterie/diagnostics/associations.h"
#include "coterie/explain/personal.h"
#include "coterie/explain/terms.h"

namespace coterie {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr Index kTexts = 60;

Partition two_topics() {
  std::vector<Label> labels(kTexts);
  for (Index i = 0; i < kTexts; ++i) labels[i] = static_cast<Label>(i % 2);
  return Partition(labels);
}

/// Four texts name Zelda, and six are one and the same text about Yorick.
Table embedded_texts(const std::string& heading = "text") {
  std::vector<std::string> texts;
  for (Index i = 0; i < kTexts; ++i) {
    const std::string_view topic = i % 2 == 0 ? "Where is my Credit card" : "The parcels came late, the parcel";
    texts.push_back(i % 10 == 9 ? "ask for Yorick today"
                                : format_text("{}? {} {}", topic, i < 8 && i % 2 == 0 ? "Zelda" : "today", i));
  }
  Table table = Table::numeric(Matrix<double>(kTexts, 16));
  table.annotations.push_back(Column::categorical(heading, texts));
  return table;
}

TEST(Terms, AreWordsAndAdjacentPairsWithoutStopWordsOrNumbers) {
  EXPECT_THAT(terms_of("I can’t top-up my card, CARD no12345 in C++ “ASP.NET” 3.5 Zoë"),
              UnorderedElementsAre("top", "up", "top up", "card", "c++", "asp.net", "zoë"));
  EXPECT_THAT(terms_of(" ... "), IsEmpty());
}

TEST(Topics, NameEachClusterByWhatFiveDifferentTextsShare) {
  EXPECT_THAT(describe_topics(embedded_texts(), two_topics()),
              ElementsAre("Distinctive words: credit card.", "Distinctive words: came late, parcel."));
}

TEST(Topics, NeedAnEmbeddingAndTextsThatAreNoNames) {
  EXPECT_THAT(describe_topics(embedded_texts("Full name"), two_topics()), IsEmpty());
  Table measured = embedded_texts();
  measured.columns[0].name = "age";
  EXPECT_THAT(describe_topics(measured, two_topics()), IsEmpty());
}

TEST(Topics, ComeFromTheNamesOfWordsButNotOfGenes) {
  SparseFeatures counts{.matrix = {.columns = 5}, .names = {"the", "goal", "vote", "said", "zelda"}};
  for (Index i = 0; i < kTexts; ++i) {
    if (i % 2 == 0) counts.matrix.add(0, 9);
    counts.matrix.add(1 + (i % 2), 1);
    counts.matrix.add(3, 1);
    if (i < 8 && i % 2 == 0) counts.matrix.add(4, 5);
    counts.matrix.end_row();
  }
  const auto topics = [&] {
    return describe_topics({.sparse = std::make_shared<const SparseFeatures>(counts)}, two_topics());
  };
  EXPECT_THAT(topics(), ElementsAre("Distinctive words: goal.", "Distinctive words: vote."));
  counts.names = {"CD4", "Actb", "MS4A1", "LYZ", "Gapdh"};
  EXPECT_THAT(topics(), IsEmpty());
}

TEST(FreeText, IsNotTestedAsCategories) {
  EXPECT_THAT(associations(embedded_texts().annotations, two_topics()), IsEmpty());
}

TEST(PersonalColumns, AreKnownByTheirHeadings) {
  for (const char* heading : {"Name", "PatientID", "patient_no", "MRN", "date of birth", "E-mail", "donor", "id"})
    EXPECT_TRUE(names_people({.name = heading})) << heading;
  for (const char* heading : {"batch_id", "patient group", "drug name", "date", "age", "", "text"})
    EXPECT_FALSE(names_people({.name = heading})) << heading;
}

}  // namespace
}  // namespace coterie
