// What a file's names and values say about its columns, and the ordinary tables that must be left alone.

#include <gtest/gtest.h>

#include <functional>

#include "coterie/base/random.h"
#include "coterie/parse/conform.h"
#include "reading.h"

namespace coterie::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using CellOfRow = std::function<std::string(int row)>;

/// A table with a measurement "x", and then the column under test.
std::string beside_x(const std::string& heading, const CellOfRow& cell, int rows = 200) {
  std::string content = "x," + heading + "\n";
  for (int row = 0; row < rows; ++row) content += format_text("{}.5,{}\n", row * 7 % 31, cell(row));
  return content;
}

/// These cells, again and again.
CellOfRow in_turn(const std::vector<std::string>& cells) {
  return [cells](int row) { return cells[row % cells.size()]; };
}

/// Whole numbers from `lowest` to `highest`, with `special` in every 40th row.
CellOfRow drawn(int lowest, int highest, const std::string& special, std::uint64_t seed = 0) {
  return [=](int row) {
    const Index value = lowest + Random(seed).branch("cell", row).below(highest - lowest + 1);
    return row % 40 == 7 && !special.empty() ? special : std::to_string(value);
  };
}

Column last_column(const std::string& content, const io::ReadOptions& options = {}) {
  return table_in(content, options).columns.back();
}

TEST(MissingCodes, ThoseThatStandApartAreMissing) {
  const struct {
    const char* heading;
    int lowest, highest, code;
  } cases[] = {{"age", 18, 80, 999}, {"age", 18, 75, 99}, {"q1", 1, 5, 9},      {"q1", 1, 5, -1},
               {"q1", 1, 7, 99},     {"bmi", 17, 40, -9}, {"kg", 40, 130, -999}};
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    for (const auto& [heading, lowest, highest, code] : cases) {
      const std::string content = beside_x(heading, drawn(lowest, highest, std::to_string(code), seed));
      const Table table = table_in(content);
      EXPECT_EQ(shown(table), outcome(content, {.missing = {std::to_string(code)}})) << heading << code;
      EXPECT_THAT(table.columns[1].notation.missing_codes, ElementsAre(code));
      EXPECT_FALSE(last_column(content, {.as_is = true}).is_missing(7));
      EXPECT_FALSE(last_column(content, {.types = std::string(heading) + "=numeric"}).is_missing(7));
    }
  }
}

TEST(MissingCodes, RealValuesAreLeftAlone) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    for (const std::string& content :
         {beside_x("score", drawn(40, 96, "99", seed)), beside_x("exam", drawn(20, 75, "99", seed)),
          beside_x("price", drawn(20, 400, "999", seed)), beside_x("units", drawn(100, 800, "999", seed)),
          beside_x("change", drawn(0, 3, "-1", seed)), beside_x("plan", in_turn({"199", "299", "399", "999"})),
          beside_x("cylinders", in_turn({"3", "4", "5", "6", "8"})), beside_x("q1", in_turn({"-2", "-1", "1", "2"})),
          beside_x("dose", in_turn({"24", "48", "96"})), beside_x("ticked", in_turn({"-1", "1"}))}) {
      const Column column = last_column(content);
      EXPECT_THAT(column.notation.missing_codes, IsEmpty()) << column.name;
    }
  }
}

TEST(MissingCodes, ColumnsVouchForACodeThatIsRareInAnother) {
  std::string content = "q1,q2,q3\n";
  for (int row = 0; row < 100; ++row) {
    content += format_text("{},{},{}\n", row < 5 ? -1 : 1 + (row % 4), row > 90 ? -1 : 1 + (row % 5),
                           row == 50 ? -1 : 1 + (row % 3));
  }
  EXPECT_TRUE(last_column(content).is_missing(50));
  EXPECT_FALSE(last_column(content, {.missing = {"q1=-1"}}).is_missing(50));
}

TEST(CodeColumns, AreLeftOutUnlessAnOptionWantsThem) {
  const std::pair<std::string, CellOfRow> cases[] = {
      {"zip_code", in_turn({"10021", "60605", "94121"})},
      {"PostalCode", drawn(1000, 9999, "")},
      {"product", in_turn({"0417", "1200", "0033"})},
      {"store_id", drawn(1, 12, "")},
      {"signup_date", drawn(43'000, 45'000, "")},
      {"opened", [](int row) { return format_text("2021{:02}{:02}", 1 + (row % 12), 1 + (row % 28)); }},
      {"weight", in_turn({"0.5", "1.25", "0.75", "1.5"})}};
  for (const auto& [heading, cell] : cases) {
    const std::string content = beside_x(heading, cell);
    EXPECT_EQ(last_column(content).name, "x");
    EXPECT_TRUE(table_in(content).remarks.has("no_measurement")) << heading;
    EXPECT_EQ(last_column(content, {.as_is = true}).name, heading);
    EXPECT_THAT(warnings(content, {.as_is = true}), HasSubstr(heading));
    EXPECT_EQ(last_column(content, {.columns = "x," + heading}).name, heading);
    EXPECT_EQ(last_column(content, {.types = heading + "=numeric"}).name, heading);
  }
}

TEST(CodeColumns, MeasurementsWithSuchNamesStay) {
  const std::pair<std::string, CellOfRow> cases[] = {
      {"weight", in_turn({"70.5", "81.2", "64.0"})}, {"weight", in_turn({"0.81", "1.1", "0.64"})},
      {"sales_to_date", drawn(20'000, 90'000, "")},  {"zip_population", drawn(1000, 9000, "")},
      {"month", in_turn({"01", "07", "12"})},        {"lipid", drawn(100, 300, "")},
      {"salary", drawn(38'000, 46'000, "")}};
  for (const auto& [heading, cell] : cases) EXPECT_EQ(last_column(beside_x(heading, cell)).name, heading);
}

TEST(CodeColumns, ATableOfVisitsEarnsAWarning) {
  EXPECT_THAT(warnings(beside_x("patient_id", [](int row) { return std::to_string(1000 + (row / 4)); })),
              testing::AllOf(HasSubstr("50 different values in 200 rows"), HasSubstr("aggregate")));
  EXPECT_EQ(warnings(beside_x("patient_id", [](int row) { return std::to_string(1000 + (3 * row)); })), "");
}

TEST(Spellings, ThatDifferInCaseOrSpacesAreOneCategory) {
  const std::string content =
      beside_x("town", in_turn({"new york", "New York", "Évry", "New York", "NewYork", "évry"}));
  EXPECT_THAT(last_column(content).levels, ElementsAre("New York", "Évry"));
  EXPECT_EQ(last_column(content, {.as_is = true}).levels.size(), 5);
  EXPECT_THAT(last_column(beside_x("locus", in_turn({"AA", "Aa", "aa", "BB"}))).levels, testing::SizeIs(4));
}

TEST(Spellings, AMisspeltAnswerIsNamed) {
  const auto with = [](const std::string& odd) {
    return beside_x("q", [&](int row) { return row == 3 ? odd : in_turn({"Disagree", "Neutral", "Agree"})(row); });
  };
  EXPECT_THAT(outcome(with("Agre")), refused("line 5, column 'q': 'Agre' is not on the scale"));
  EXPECT_EQ(last_column(with("Agre"), {.missing = {"Agre"}}).type, ColumnType::ordinal);
  EXPECT_EQ(last_column(with("Agre"), {.as_is = true}).type, ColumnType::categorical);
  EXPECT_EQ(last_column(with("Strongly  agree")).type, ColumnType::ordinal);
}

TEST(Times, DurationsAreSeconds) {
  EXPECT_EQ(outcome("x,talk\n1.5,0:13:17\n2,1:00:00\n3,4:05\n4,NA\n"),
            "x:numeric 1.5 2 3 4 / talk:numeric 797 3600 245 _");
  EXPECT_EQ(outcome("x,t\n1.5,1 days 00:00:01.5\n2,-1 days +23:00:00\n3,26:00:00\n"),
            "x:numeric 1.5 2 3 / t:numeric 86401.5 -3600 93600");
  EXPECT_EQ(outcome("x,talk\n1.5,0:13:17\n2,1:00:00\n", {.as_is = true}), "x:numeric 1.5 2");
  EXPECT_THAT(outcome(beside_x("talk", [](int row) { return row == 9 ? "long" : "0:13:17"; })), refused("'long'"));
}

TEST(Times, TheDayIsOpenedWhereItIsQuietest) {
  // Wherever on the clock a group lies, its times stay together.
  for (int centre = 0; centre < 24; ++centre) {
    const auto hour = [&](int row) { return (centre + (row % 2 == 0 ? 23 : 31) + (row % 3)) % 24; };
    const Column column = last_column(beside_x("start", [&](int row) { return format_text("{:02}:30", hour(row)); }));
    EXPECT_EQ(column.values[2] - column.values[0], 2) << centre;
    EXPECT_EQ(column.values[5] - column.values[3], 2) << centre;
  }
  const Column hours = last_column(beside_x("hour", in_turn({"23", "0", "1", "18"})));
  EXPECT_EQ(hours.values[2] - hours.values[0], 2);
  EXPECT_EQ(last_column(beside_x("hours", in_turn({"23", "0", "1", "18"}))).values[2], 1);
  EXPECT_EQ(last_column(beside_x("t", in_turn({"11:30 PM", "12:30 AM"}))).values[1], 24.5);
}

TEST(Limits, AValueBelowOneIsHalfOfIt) {
  EXPECT_EQ(outcome("no3\n<0.8\n2.5\n9\n1.5\n>50\n"), "no3:numeric 0.4 2.5 9 1.5 50");
  EXPECT_EQ(outcome("children\n0\n1\n2\n3+\n"), "children:numeric 0 1 2 3");
  EXPECT_EQ(last_column("age\n<18\n18-30\n31-50\n>50\n").type, ColumnType::interval);
  EXPECT_THAT(outcome(beside_x("no3", drawn(1, 90, "<0.8")), {.as_is = true}), refused("'<0.8'"));
}

TEST(TickBoxes, ABlankIsUnticked) {
  const std::string content = "x,tea,coffee\n1.5,1,\n2,,Coffee\n3,1,Coffee\n";
  EXPECT_EQ(outcome(content),
            "x:numeric 1.5 2 3 / tea:categorical 1 (unticked) 1 / coffee:categorical (unticked) Coffee Coffee");
  EXPECT_EQ(outcome(content, {.as_is = true}), "x:numeric 1.5 2 3 / tea:numeric 1 _ 1");
}

TEST(TickBoxes, CodesWithACommaAreSetsAndHalvesAreNumbers) {
  const auto type_of = [](const std::vector<std::string>& cells) {
    std::string content = "x;q\n";
    for (int row = 0; row < 20; ++row) content += format_text("{};{}\n", row * 7 % 5, in_turn(cells)(row));
    return last_column(content).type;
  };
  EXPECT_EQ(type_of({"1,3", "2", "2,4", "1,2"}), ColumnType::set);
  EXPECT_EQ(type_of({"1,5", "2", "2,5", "4,5", "3"}), ColumnType::numeric);
  EXPECT_EQ(type_of({"1,3", "1,7", "2", "2,3"}), ColumnType::numeric);
}

TEST(Notation, NewCellsAreReadAsTheTrainingCellsWere) {
  std::string content = "age,start,talk,no3,sex,tea,coffee\n";
  for (int row = 0; row < 120; ++row) {
    content +=
        format_text("{},{},0:0{}:10,{},{},{},{}\n", drawn(20, 70, "999")(row),
                    in_turn({"23:00", "00:30", "18:00"})(row), row % 9, drawn(2, 50, "<1")(row),
                    in_turn({"Male", "Male", "male", "Female"})(row), row % 2 == 0 ? "1" : "", row % 3 == 0 ? "1" : "");
  }
  const Table training = table_in(content);
  const std::vector<Column> like = training.select({}).columns;
  const auto read_like = [&](const std::string& text) {
    Remarks remarks;
    return shown(conform(table_in(text, {.like = like}), like, {}, remarks));
  };
  EXPECT_EQ(read_like(content), shown(training));
  EXPECT_EQ(read_like("age,start,talk,no3,sex,tea,coffee\n999,01:00,0:01:00,<3,MALE,,1\n"),
            "age:numeric _ / start:numeric 25 / talk:numeric 60 / no3:numeric 1.5 / sex:categorical Male / "
            "tea:categorical (unticked) / coffee:categorical 1");
}

std::string wide_table(const std::string& corner, const std::string& row_stem, const std::string& column_stem) {
  std::string content = corner;
  for (int j = 0; j < 6; ++j) content += format_text(",{}{}", column_stem, j);
  for (int row = 0; row < 9; ++row) {
    content += format_text("\n{}{}", row_stem, row);
    for (int j = 0; j < 6; ++j) content += format_text(",{}.5", (row * j) + 1);
  }
  return content + "\n";
}

TEST(Orientation, NamesOfGenesProbesOrTaxaMakeTheColumnsTheObjects) {
  for (const std::string& content : {wide_table("gene", "g", "s"), wide_table("", "ENSG0000", "s"),
                                     wide_table("#OTU ID", "t", "s"), wide_table("name", "p", "GSM1")}) {
    EXPECT_EQ(outcome(content), outcome(content, {.transpose = true}));
    EXPECT_EQ(table_in(content).rows(), 6);
    EXPECT_EQ(table_in(content, {.as_is = true}).rows(), 9);
    EXPECT_EQ(table_in(content, {.id = "1"}).rows(), 9);
    EXPECT_EQ(table_in(content, {.like = table_in(content).select({}).columns}).rows(), 6);
  }
  for (const std::string& content : {wide_table("shop", "shop", "week"), wide_table("sample", "s", "gene"),
                                     wide_table("wine", "w", "sample"), wide_table("gene", "g", "padj_")}) {
    EXPECT_EQ(table_in(content).rows(), 9);
  }
}

TEST(Orientation, AMatrixOfDistancesCouldMeanTwoThings) {
  const std::string content = ",a,b,c\na,0,1.5,2\nb,1.5,0,4\nc,2,4,0\n";
  EXPECT_THAT(outcome(content), testing::AllOf(refused("--dissimilarities"), HasSubstr("--as-is")));
  EXPECT_EQ(table_in(content, {.as_is = true}).features(), 3);
}

TEST(Notations, ALossInParenthesesIsNoInterval) {
  EXPECT_EQ(outcome("p,g\n\"($9,120.50)\",(6.8%)\n$5.25,1.5%\n$ (7.00),2%\n"),
            "p:numeric -9120.5 5.25 -7 / g:numeric -6.8 1.5 2");
  EXPECT_EQ(outcome("r\n\"(5,10)\"\n\"(100,200)\"\n"), "r:interval [5, 10] [100, 200]");
  EXPECT_THAT(outcome("r\n\"(1,500)\"\n\"(100,200)\"\n"), refused("may be a loss or an interval"));
  EXPECT_THAT(outcome(beside_x("y", [](int row) { return row == 3 ? "1..5" : std::to_string(row % 17); })),
              refused("'1..5' is not a number"));
}

TEST(Notations, APointAmongWholeNumbersMayMarkThousands) {
  EXPECT_THAT(outcome("n\tm\n414\t3\n1.260\t5\n"), refused("--decimal"));
  EXPECT_EQ(outcome("n\tm\n414\t3\n1.260\t5\n", {.decimal = ','}), "n:numeric 414 1260 / m:numeric 3 5");
  EXPECT_EQ(outcome("n\tm\n4.140\t300\n1.260\t500\n"), "n:numeric 4.14 1.26 / m:numeric 300 500");
}

TEST(Slips, DatesAndNumberedHeadingsAreAHeader) {
  EXPECT_EQ(outcome("shop,2023-01-02,2023-01-09\na,1.5,2\nb,3,4\nc,5,6\n"),
            "a b c / 2023-01-02:numeric 1.5 3 5 / 2023-01-09:numeric 2 4 6");
  EXPECT_EQ(outcome("101,57,class\n7,2,u\n3,4,v\n5,6,u\n"), "101:numeric 7 3 5 / 57:numeric 2 4 6");
}

TEST(Slips, DoubledTabsAndFailedFormulas) {
  EXPECT_EQ(outcome("a\tb\n1.5\t2\n3\t\t4\n5\t\n"), "a:numeric 1.5 3 5 / b:numeric 2 4 _");
  const std::string content = "a,b\n1.5,2\n#DIV/0!,4\n5,#VALEUR!\n";
  EXPECT_EQ(outcome(content), "a:numeric 1.5 _ 5 / b:numeric 2 4 _");
  EXPECT_THAT(warnings(content), HasSubstr("line 3, column 'a'"));
}

TEST(Slips, OtherFormatsAreNamed) {
  EXPECT_THAT(outcome(std::string("X\n\0\0\0\3", 6)), refused("readRDS"));
  EXPECT_THAT(outcome("HEADER RECORD*******LIBRARY HEADER RECORD"), refused("SAS transport"));
  EXPECT_THAT(outcome(std::string(40, '0') + "ASCII SPSS PORT FILE"), refused("SPSS portable"));
}

TEST(Makers, QualtricsRecordsAndPreviewsAreNoAnswers) {
  const std::string content =
      "StartDate,Status,ResponseId,Q1,Q5_Page Submit,Q6_Browser,Q1_DO,Q_RelevantIDFraudScore\n"
      "Start Date,Response Type,Response ID,Q,T,B,O,F\n"
      "2025-03-01,Survey Preview,R_1,4,1.5,Chrome,1|2,0\n"
      "2025-03-01,IP Address,R_2,2,2.5,Safari,2|1,5\n"
      "2025-03-02,IP Address,R_3,3,9.5,Chrome,1|2,0\n";
  EXPECT_EQ(outcome(content), "R_2 R_3 / Q1:numeric 2 3");
  EXPECT_EQ(table_in(content, {.as_is = true}).rows(), 3);
}

TEST(Makers, GeoKeepsItsChannelsAndAccessionsApart) {
  const Table table = table_in(
      "!Series_title\tt\n!Sample_characteristics_ch1\tage: 40\tage: 50\n!Sample_characteristics_ch1\tid: P0\tid: P1\n"
      "!Sample_characteristics_ch2\tage: 300\tage: 200\n!Sample_data_row_count\t2\t2\n!series_matrix_table_begin\n"
      "ID_REF\tGSM1\tGSM2\na\t1.5\t2\nb\t3\t4\n");
  EXPECT_EQ(shown(table), "GSM1 GSM2 / a:numeric 1.5 2 / b:numeric 3 4");
  EXPECT_EQ(shown({.columns = table.annotations}),
            "age:numeric 40 50 / id:categorical P0 P1 / age:ch2:numeric 300 200");
}

TEST(Makers, FeatureCountsNamesItsSamplesInItsCommand) {
  EXPECT_EQ(outcome("# Program:featureCounts v2; Command:\"featureCounts\" \"--extraAttributes\" \"version\" \"a.bam\" "
                    "\"b.bam\"\nGeneid\tChr\tStart\tEnd\tStrand\tLength\tversion\ta.bam\tb.bam\n"
                    "g1\t1\t1\t50\t+\t70\t3\t5\t6\ng2\tX\t100\t900\t-\t800\t1\t7\t0\n"),
            "a.bam b.bam / g1:numeric 5 6 / g2:numeric 7 0");
}

TEST(Makers, CbioportalIgnoresCaseAndBrackets) {
  EXPECT_EQ(outcome("#P\tAge\nPATIENT_ID\tAGE\na\t40\nb\t[Completed]\nc\tNot Available\nd\t[not available]\n"),
            "a b c d / AGE:numeric 40 _ _ _");
}

}  // namespace
}  // namespace coterie::test
