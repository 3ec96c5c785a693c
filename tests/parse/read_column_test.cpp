#include "coterie/parse/read_column.h"

#include <gmock/gmock.h>

#include "coterie/base/parse.h"
#include "coterie/base/random.h"
#include "coterie/base/text.h"
#include "coterie/parse/bound_pairs.h"
#include "coterie/parse/cells/numbers.h"
#include "coterie/parse/schema.h"

namespace coterie {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TextColumn cells_of(const std::string& cells) { return {"x", split(cells, '#')}; }

std::string shown(const Column& column) {
  std::vector<std::string> cells;
  for (Index row = 0; row < column.size(); ++row) cells.push_back(column.cell(row));
  return format_text("{} {}", name_of(column.type), join(cells, "#"));
}

/// The type and the cells, why there are none, or the complaint. Cells are separated by "#".
std::string inferred(const std::string& cells, const CellRules& rules = {}, const std::string& type = "") {
  try {
    Remarks remarks;
    if (!type.empty()) return shown(read_column(cells_of(cells), DeclaredType::parse(type), rules, remarks));
    const ColumnReading reading = infer_column(cells_of(cells), rules);
    return reading.column ? shown(*reading.column) : reading.why_not;
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(InferColumn, ReadsNumbersAsPeopleTypeThem) {
  EXPECT_EQ(inferred("+1#-2.5e1#.5#5.#1,234.5#1 000"), "numeric 1#-25#0.5#5#1234.5#1000");
  EXPECT_EQ(inferred("1,5#1.234,5#,5", {.decimal = ','}), "numeric 1.5#1234.5#0.5");
  EXPECT_EQ(inferred("12%#0#7.5 %"), "numeric 12#0#7.5");
  EXPECT_EQ(inferred("$5#-$6#$-7"), "numeric 5#-6#-7");
  EXPECT_EQ(inferred("1##NA#n/a#NaN#NULL#?#-"), "numeric 1#######");
  EXPECT_EQ(inferred("1#99#99.0#nd#2", {.missing = {"99", "ND"}}), "numeric 1####2");
}

TEST(ShortNumbers, AreWhatTheFullReaderMakesOfThem) {
  Random random(1);
  int read = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    std::string cell(random.below(18), ' ');
    for (char& letter : cell) letter = "012345678901234567890123456789.,-/:\xba"[random.below(trial % 4 < 2 ? 33 : 36)];
    const char decimal = trial % 2 == 0 ? '.' : ',';
    const double value = read_short_number(cell, decimal);
    if (std::isnan(value)) continue;
    ++read;
    ASSERT_EQ(read_number(cell, decimal), value) << cell;
  }
  EXPECT_GT(read, 5000);
  EXPECT_EQ(read_short_number("-12.345678", '.'), -12.345678);
  EXPECT_EQ(read_short_number("1,23456789012", ','), 1.23456789012);
}

TEST(InferColumn, RefusesAStrayCellAmongNumbers) {
  for (const std::string stray : {"old", "<low", "inf", "1,5", "5 kg", "1e999", "0x10"}) {
    EXPECT_THAT(inferred("1#2#3#" + stray + "#5"), HasSubstr("row 4, column 'x': '" + stray + "' is not a")) << stray;
  }
  EXPECT_THAT(inferred("1#2#3#4#5#6#7#8#9#10#11#ND#ND#ND#ND"), HasSubstr("first of 4"));
  EXPECT_THAT(infer_column(cells_of("1#2#1#2#many#many")).remarks.warnings,
              ElementsAre(HasSubstr("'many' is not a number")));
}

TEST(InferColumn, WarnsOfCategoriesThatLookAlike) {
  const auto warnings = [](const std::string& last) {
    Remarks remarks;
    warn_of_lookalikes(*infer_column(cells_of("no pain#mild#no pain#mild#" + last)).column, remarks);
    return remarks.warnings;
  };
  for (const std::string slip : {"No Pain", "no pain.", "nopain", "no\u00a0pain", "\uff4eo pain"}) {
    EXPECT_THAT(warnings(slip), ElementsAre(testing::AllOf(HasSubstr(slip), HasSubstr("'no pain'"))));
  }
  EXPECT_THAT(warnings("severe"), testing::IsEmpty());
  EXPECT_THAT(warnings("caf\u00e9#cafe\u0301"), ElementsAre(HasSubstr("caf")));
  EXPECT_THAT(warnings("caf\u00e9#caf\u00e8#cafe"), testing::IsEmpty());
}

TEST(InferColumn, LeavesOutDatesAndFreeText) {
  for (const std::string cells : {"2020-21#2021-22", "03-12#11-25", "2020-01-02T10:00#2021-03-04 11:30:00",
                                  "1.2.2020#3.4.2021", "5 Jan#6 Jan", "Jan 5, 2020#March 6, 2021"}) {
    EXPECT_EQ(inferred(cells), "dates") << cells;
  }
  EXPECT_EQ(inferred("12:30#9:05", {.as_is = true}), "dates");
  EXPECT_EQ(inferred("a#b#c#d#e#f#g#h#i#j#k"), "free text");
  EXPECT_EQ(inferred("#NA"), "empty");
}

TEST(InferColumn, ReadsIntervalsInEveryNotation) {
  EXPECT_EQ(inferred("[1, 2]#<25000; 36000>#(1200; 1400>#-3..-1.5#[1,2]#4#"),
            "interval [1, 2]#[25000, 36000]#[1200, 1400]#[-3, -1.5]#[1, 2]#[4, 4]#");
  EXPECT_EQ(inferred("18-25#25-35#55-65#65+#<18"), "interval [18, 25]#[25, 35]#[55, 65]#[65, 75]#[11, 18]");
  EXPECT_EQ(inferred("10-12#12-14"), "interval [10, 12]#[12, 14]");
  EXPECT_EQ(inferred("25-35#none#25-35"), "categorical 25-35#none#25-35");
  EXPECT_EQ(inferred("-5-3#-5-3"), "categorical -5-3#-5-3");
  EXPECT_THAT(inferred("[1, 2]#[4, 3]"), HasSubstr("row 2, column 'x': '[4, 3]' is a reversed interval"));
  EXPECT_THAT(inferred("20-30#45-35#50-60"), HasSubstr("reversed"));
  EXPECT_THAT(inferred("[1, 2]#[3, 4]#wide"), HasSubstr("'wide' is not an interval"));
}

TEST(InferColumn, ReadsSetsAndWeights) {
  EXPECT_EQ(inferred("{red, green}#green|red|red#blue#{}#['red', 'blue']"),
            "set {red, green}#{red, green}#{blue}##{red, blue}");
  EXPECT_EQ(inferred("{75% Honda, 25% Audi}#Audi:0.499|Honda:0.499#Audi#{Audi (1)}"),
            "weighted-set Honda:0.75|Audi:0.25#Honda:0.5|Audi:0.5#Audi:1#Audi:1");
  EXPECT_EQ(inferred("1..2:0.5|-1..1:0.5#{[0, 1): 25%, [1, 2): 75%}"),
            "histogram -1..1:0.5|1..2:0.5#0..1:0.25|1..2:0.75");
  EXPECT_THAT(inferred("a:1|b:3"), HasSubstr("sum to 4"));
  EXPECT_EQ(inferred("a:1|b:3", {}, "weighted-set"), "weighted-set a:0.25|b:0.75");
  EXPECT_THAT(inferred("a:-1|b:2"), HasSubstr("negative"));
  EXPECT_THAT(inferred("0..2:0.5|1..3:0.5"), HasSubstr("overlap"));
}

TEST(InferColumn, ReadsTickBoxesAsSets) {
  EXPECT_EQ(inferred("a;b#b;c#c#a"), "set {a, b}#{b, c}#{c}#{a}");
  EXPECT_EQ(inferred("Nike, Adidas#Nike#Adidas, Puma#Puma"), "set {Nike, Adidas}#{Nike}#{Adidas, Puma}#{Puma}");
  EXPECT_EQ(inferred("TV (cable, satellite),web#web#TV (cable, satellite)").substr(0, 3), "set");
  for (const std::string cells : {"Paris, France#Lyon, France#Rome, Italy", "Yes, often#Yes#No, never#No"}) {
    EXPECT_EQ(inferred(cells), "categorical " + cells);
  }
  EXPECT_EQ(inferred("a, b;c#d", {}, "set"), "set {\"a, b\", c}#{d}");
}

TEST(ReadColumn, AMemberOfTheTrainingSetsIsNeverSplit) {
  Remarks remarks;
  const Column like{.name = "x", .type = ColumnType::set, .levels = {"a;b", "a", "c"}};
  EXPECT_EQ(shown(read_column_like(like, cells_of("a;b#a;c"), {}, remarks)), "set {\"a;b\"}#{a, c}");
}

TEST(InferColumn, ReadsBandsOfMoney) {
  EXPECT_EQ(inferred("<$25k#$25k-$50k#$50-75K#$75k+#Prefer not to say"),
            "interval [0, 25000]#[25000, 50000]#[50000, 75000]#[75000, 100000]#");
  EXPECT_EQ(inferred("Less than $500#$500 to $1k#More than $1,000"), "interval [0, 500]#[500, 1000]#[1000, 1500]");
}

TEST(InferColumn, OrdersRatingScales) {
  const auto levels = [](const std::string& cells) {
    const Column column = *infer_column(cells_of(cells)).column;
    return column.type == ColumnType::ordinal ? join(column.levels, "<") : "unordered";
  };
  EXPECT_EQ(levels("Agree#Strongly Disagree#Neither agree nor disagree#Somewhat agree#Don't know"),
            "Strongly Disagree<Neither agree nor disagree<Somewhat agree<Agree");
  EXPECT_EQ(levels("Always#Never#Often#Rarely"), "Never<Rarely<Often<Always");
  EXPECT_EQ(levels("Very useful#Not at all useful#Slightly useful"), "Not at all useful<Slightly useful<Very useful");
  EXPECT_EQ(levels("5 - Very satisfied#2#1 - Very dissatisfied#4"), "1 - Very dissatisfied<2<3<4<5 - Very satisfied");
  EXPECT_EQ(levels("1#2#3#1#2#3#1#2#3#1#0 (Not likely)"), "0 (Not likely)<1<2<3");
  EXPECT_EQ(levels("3. Good#1. Poor#2. Fair#99. Don't know"), "1. Poor<2. Fair<3. Good");
  EXPECT_EQ(levels("1 - Student#2 - Retired#3 - Employed"), "unordered");
  EXPECT_EQ(levels("Agree#Disagree#Often"), "unordered");
  EXPECT_EQ(inferred("Good#Not sure#Poor#good#Fair"), "ordinal Good##Poor#Good#Fair");
}

TEST(ReadColumn, OrdersOrdinals) {
  Remarks remarks;
  EXPECT_EQ(read_column(cells_of("hi#lo"), DeclaredType::parse("ordinal:lo<mid<hi"), {}, remarks).values[0], 2);
  EXPECT_THAT(read_column(cells_of("10#9#10"), {ColumnType::ordinal}, {}, remarks).levels, ElementsAre("9", "10"));
  EXPECT_THAT(inferred("hi#lo", {}, "ordinal"), HasSubstr("need an order"));
  EXPECT_THAT(inferred("hi#top", {}, "ordinal:lo<hi"), HasSubstr("'top' is not among"));
  EXPECT_THAT(inferred("1", {}, "nominal"), HasSubstr("unknown column type"));
}

TEST(BoundPairs, MatchByStem) {
  std::vector<std::string> found;
  for (const auto& [name, lower, upper] :
       find_bound_pairs({"a_max", "a_min", "Tmin", "Tmax", "b lower (cm)", "b upper (cm)", "min_c", "max_c", "c",
                         "lower_jaw", "upper_jaw", "d_min", "e_max", "f.LOW", "f.HIGH"})) {
    found.push_back(format_text("{} {} {}", name, lower, upper));
  }
  EXPECT_THAT(found, ElementsAre("a 1 0", "T 2 3", "b (cm) 4 5", "c_range 6 7", "f 13 14"));
}

TEST(Taxonomy, ExpandsInnerNodesAndRefusesWhatIsNoTree) {
  Remarks remarks;
  const Column colours = *infer_column(cells_of("red#warm#blue")).column;
  Column column = colours;
  attach_taxonomy(column, {{"warm", {"red", "orange"}}}, remarks);
  EXPECT_EQ(shown(column), "set {red}#{red, orange}#{blue}");
  EXPECT_THAT(column.taxonomy.parents, ElementsAre(3, 4, 3, 4, -1));
  EXPECT_THROW(attach_taxonomy(column = colours, {{"a", {"b"}}, {"b", {"a"}}}, remarks), InputError);
  EXPECT_THROW(attach_taxonomy(column = colours, {{"a", {"red"}}, {"b", {"red"}}}, remarks), InputError);
}

TEST(Rules, MarkWhatDoesNotApplyAndReportWhoBreaksThem) {
  Table table{.columns = {*infer_column(cells_of("m#m#f#m|f")).column, *infer_column(cells_of("#1..2#5..6#7")).column}};
  table.columns[1].name = "y";
  add_rule(table, {{"x", {"m"}}, {"y"}, true});
  add_rule(table, {{"x", {"f"}}, {"y", {}, 0, 4}, false});
  add_rule(table, {{"x", {"f"}}, {"y", {}, 0, 5.5}, false});
  EXPECT_THAT(table.columns[1].not_applicable, ElementsAre(0));
  EXPECT_THAT(table.remarks.warnings, ElementsAre(HasSubstr("1 row: 2"), HasSubstr("1 row: 3")));
}

}  // namespace
}  // namespace coterie
