#include "io/reading.h"

namespace coterie::test {
namespace {

using testing::HasSubstr;

TEST(Qualtrics, TheRowsUnderTheHeaderAreNoRespondents) {
  for (const std::string third : {R"("{""ImportId"":""startDate""}",{},{},{},{})"
                                  "\n",
                                  "{'ImportId': 'startDate'},,,,\n", ""}) {
    const io::Reading reading = reading_of(
        "StartDate,Duration (in seconds),ResponseId,Q1,Q2\n"
        "Start Date,Duration,Response ID,How old?,Which?\n" +
        third + "2020-01-02,80,R_a,31,u\n2020-01-03,95,R_b,45,v\n");
    EXPECT_EQ(shown(reading.table), "R_a R_b / Q1:numeric 31 45 / Q2:categorical u v") << third;
    EXPECT_EQ(reading.labels.at("Q1"), "How old?");
    EXPECT_THAT(reading.table.remarks.warnings, testing::IsEmpty());
  }
}

TEST(FeatureCounts, NeedsNoOptions) {
  const std::string content =
      "# Program:featureCounts v2; Command:\"featureCounts\" \"-a\" \"x.gtf\"\n"
      "Geneid\tChr\tStart\tEnd\tStrand\tLength\ta.bam\tb.bam\n"
      "g1\t1;1\t1;70\t50;90\t+;+\t70\t5\t6\ng2\tX\t100\t900\t-\t800\t7\t0\n";
  for (const bool transpose : {false, true}) {
    EXPECT_EQ(outcome(content, {.transpose = transpose}), "a.bam b.bam / g1:numeric 5 6 / g2:numeric 7 0");
  }
}

TEST(Cbioportal, TheHeaderFollowsTheRowsWithAHash) {
  EXPECT_EQ(outcome("#Sample\tSex\tAge\n#Its ID\tSex\tAge\n#STRING\tSTRING\tNUMBER\n#1\t1\t1\nSAMPLE_ID\tSEX\tAGE\n"
                    "a\tF\t[Not Available]\nb\tM\t61\n"),
            "a b / SEX:categorical F M / AGE:numeric _ 61");
}

TEST(Transposed, ColumnsAndIgnoreNameVariablesOrElseObjects) {
  const auto chosen = [](const std::string& columns, const std::string& ignore) {
    return outcome("gene,001,002,003\ng1,1.5,2.5,3.5\ng2,4.5,5.5,6.5\ng3,7.5,8.5,9.5\n",
                   {.columns = columns,
                    .ignore = ignore,
                    .name_lists = {{"@genes", {"g3", "g9", "2"}}, {"@samples", {"003"}}},
                    .transpose = true});
  };
  EXPECT_EQ(chosen("001,003,g2", ""), "001 003 / g2:numeric 4.5 6.5");
  EXPECT_EQ(chosen("", "002,g1,g3"), "001 003 / g2:numeric 4.5 6.5");
  EXPECT_EQ(chosen("002-003", "003"), "002 / g1:numeric 2.5 / g2:numeric 5.5 / g3:numeric 8.5");
  EXPECT_EQ(chosen("@genes", "@samples"), "001 002 / g3:numeric 7.5 8.5");
  EXPECT_THAT(chosen("0002", ""), refused("no column '0002'"));
}

TEST(MissingCodes, MayBeForSomeColumnsOnly) {
  const std::string content = "Q1,q2,pick,word\n-1,3,-1,no\n4,-1.0,1,-1\n";
  EXPECT_EQ(outcome(content, {.missing = {"q*=-1", "word=NO"}}),
            "Q1:numeric _ 4 / q2:numeric 3 _ / pick:numeric -1 1 / word:numeric _ -1");
  EXPECT_EQ(warnings(content, {.missing = {"q*=-1", "no"}}), "");
  EXPECT_THAT(warnings(content, {.missing = {"z*=-1"}}), HasSubstr("'z*=-1' matches no column"));
  EXPECT_THAT(warnings(content, {.missing = {"pick=3"}}), HasSubstr("'pick=3' matches no cell"));
  EXPECT_EQ(outcome("x,y\n5,<=5\n7,2\n", {.missing = {"<=5"}}), "x:numeric 5 7 / y:numeric _ 2");
}

TEST(Money, NeedsNoDecimalMark) {
  EXPECT_EQ(outcome("x,y\n5,\"Under $20,000\"\n7,\"$20,000-$49,999\"\n6,\"$50,000 or more\"\n"),
            "x:numeric 5 7 6 / y:interval [0, 20000] [20000, 49999] [50000, 79999]");
}

}  // namespace
}  // namespace coterie::test
