#include <cmath>
#include <filesystem>

#include "coterie/base/random.h"
#include "coterie/io/csv_writer.h"
#include "io/reading.h"
#include "support/shared.h"

namespace coterie::test {
namespace {

using testing::HasSubstr;

TEST(ReadTable, RecognisesIdentifiers) {
  EXPECT_EQ(outcome("x,ID\n5,007\n6,007\n"), "007 007 / x:numeric 5 6");
  EXPECT_EQ(outcome("town,x\nRome,5\nOslo,6\n"), "Rome Oslo / x:numeric 5 6");
  EXPECT_EQ(outcome("n,x\n1,5\n2,6\n3,9\n"), "x:numeric 5 6 9");
  EXPECT_EQ(outcome("patient_id,name,x\n17,Al,5\n12,Bo,6\n"), "17 12 / x:numeric 5 6");
  EXPECT_EQ(outcome("code,x\n101-004,5\n102-001,6\n"), "101-004 102-001 / x:numeric 5 6");
  EXPECT_EQ(outcome("id,x\n'=1+1,5\n'a,6\n"), "=1+1 'a / x:numeric 5 6");
  EXPECT_EQ(outcome("n,x\n17,5\n12,6\n"), "n:numeric 17 12 / x:numeric 5 6");
  EXPECT_EQ(outcome("n,x\n17,5\n12,6\n", {.id = "n"}), "17 12 / x:numeric 5 6");
  EXPECT_EQ(outcome("n,x\n1,5\n2,6\n3,9\n", {.id = "none"}), "n:numeric 1 2 3 / x:numeric 5 6 9");
  EXPECT_EQ(outcome("r,x\n1..2,5\n3..4,6\n"), "r:interval [1, 2] [3, 4] / x:numeric 5 6");
}

TEST(ReadTable, ACounterIsNoMeasurement) {
  const auto features = [](const std::string& heading, int (*cell)(int), const io::ReadOptions& options = {}) {
    std::string content = "x," + heading + "\n";
    for (int row = 0; row < 30; ++row) content += format_text("{}.5,{}\n", row % 4, cell(row));
    return table_in(content, options).columns.size();
  };
  for (const std::string heading : {"ID#", "CLIENTNUM", "Sample Number", "customer_no", "patient_id"}) {
    EXPECT_EQ(features(heading, [](int row) { return 1 + (row % 10); }), 1) << heading;
  }
  EXPECT_EQ(features("n", [](int row) { return row + 1; }), 1);
  EXPECT_EQ(features("n", [](int row) { return row + 1; }, {.columns = "x,n"}), 2);
  EXPECT_EQ(features("year", [](int row) { return 1990 + row; }), 2);
  EXPECT_EQ(features("number of samples", [](int row) { return row % 10; }), 2);
}

TEST(ReadTable, SaysWhenAColumnHasTheOtherDecimalMark) {
  std::string content = "t;p\n";
  for (int row = 0; row < 12; ++row) content += format_text("{0},5;[{0}.1, {0}.7]\n", row);
  EXPECT_THAT(outcome(content), refused("does not have the table's decimal mark"));
  EXPECT_THAT(warnings(content, {.as_is = true}), HasSubstr("does not have the table's decimal mark"));
  EXPECT_EQ(outcome("x\tboxes\n1.5\t1,2\n2\t2,3\n3\t1,2,3\n4\t1\n5\t3\n"),
            "x:numeric 1.5 2 3 4 5 / boxes:set {1, 2} {2, 3} {1, 2, 3} {1} {3}");
}

TEST(ReadTable, AnAnnotationWithFewWholeNumbersIsCategories) {
  std::string content = "x,batch,age\n";
  for (int row = 0; row < 30; ++row) content += format_text("0.5,{},{}\n", 10 - (4 * (row % 3)), 20 + row);
  const Table table = table_in(content, {.annotate = "batch,age"});
  EXPECT_THAT(table.annotations.at(0).levels, testing::ElementsAre("2", "6", "10"));
  EXPECT_EQ(table.annotations.at(0).cell(0), "10");
  EXPECT_EQ(table.annotations.at(1).type, ColumnType::numeric);
}

TEST(ReadTable, WarnsOfAFirstColumnOfCodes) {
  std::string content = "mrn,x\n";
  for (int row = 0; row < 30; ++row) content += format_text("{},{}\n", 1000 + (7 * row), row % 4);
  EXPECT_THAT(warnings(content), HasSubstr("--id 'mrn'"));
}

TEST(ReadTable, WarnsOfDatesWrittenAsNumbers) {
  EXPECT_THAT(warnings("x,visit_date\n5,44206\n7,44238\n", {.as_is = true}), HasSubstr("--ignore 'visit_date'"));
  std::string content = "x,seen\n";
  for (int row = 0; row < 20; ++row) content += format_text("0.5,{}\n", 44'206 + (3 * row));
  EXPECT_THAT(warnings(content), HasSubstr("--ignore 'seen'"));
  EXPECT_EQ(warnings(content + "0.5,52000\n"), "");
}

TEST(ReadTable, PicksColumns) {
  const auto names = [](const io::ReadOptions& options) {
    std::vector<std::string> all;
    for (const Column& column :
         table_in("a,g1,g2,2,p_min,p_max,class\n1,2,3,4,5,6,u\n1,2,3,4,5,6,v\n", options).columns) {
      all.push_back(column.name);
    }
    return join(all, " ");
  };
  EXPECT_EQ(names({}), "a g1 g2 2 p");
  EXPECT_EQ(names({.truth = "2"}), "a g1 g2 p");
  EXPECT_EQ(names({.truth = "3"}), "a g1 2 p");
  EXPECT_EQ(names({.columns = "g*,P"}), "g1 g2 p");
  EXPECT_EQ(names({.columns = "1-3,class", .ignore = "g1"}), "a g2 class");
  EXPECT_EQ(names({.columns = "g2:p_min"}), "g2 2 p_min");
  EXPECT_EQ(names({.truth = "class", .columns = "5-"}), "p");
  EXPECT_EQ(names({.annotate = "a", .types = "p=numeric"}), "g1 g2 2 p_min p_max");
  EXPECT_THAT(outcome("a,b\n1,2\n", {.truth = "c"}), refused("no column 'c'; the columns are a, b"));
  EXPECT_THAT(outcome("a,b\n1,2\n", {.truth = "a", .columns = "a,b"}), refused("both the truth"));
}

TEST(ReadTable, AsksWhereTheDecimalMarkIsUnclear) {
  EXPECT_THAT(outcome("x,y\n\"1,234\",5\n7,6\n"), refused("'1,234' may have"));
  EXPECT_THAT(outcome("x;y\n1.234;5\n7;6\n"), refused("--decimal"));
  EXPECT_EQ(outcome("x,y\n\"1,234\",5.5\n7,6\n"), "x:numeric 1234 7 / y:numeric 5.5 6");
  EXPECT_EQ(outcome("x;y\n1.234;5,5\n7;6\n"), "x:numeric 1234 7 / y:numeric 5.5 6");
  EXPECT_EQ(outcome("x;y\n1,234;5\n7;6\n", {.decimal = ','}), "x:numeric 1.234 7 / y:numeric 5 6");
  EXPECT_EQ(outcome("x\ty\n[1,5; 2,5]\t5\n[1; 2]\t6\n"), "x:interval [1.5, 2.5] [1, 2] / y:numeric 5 6");
}

TEST(ReadTable, ReadsNewRowsLikeTheTrainingOnes) {
  io::ReadOptions options;
  options.like = table_in("c,n,p_min,p_max,s\n7,5,1,2,a|b\n8,3,1,2,b\n", {.types = "c=categorical"}).columns;
  EXPECT_EQ(outcome("n,extra,s,p_max,p_min,c\n1,?!,b|z,4,3,8.0\n2,u,a,4,,9\n3,v,z,6,5,7\n", options),
            "c:categorical 8 _ 7 / n:numeric 1 2 3 / p:interval [3, 4] _ [5, 6] / s:set {b} {a} _");
  EXPECT_THAT(outcome("c,n,s\n7,1,a\n", options), refused("needs: 'p'"));
}

TEST(ReadTable, ReadsBackWhatItWrites) {
  const Table table = table_in(
      "id\tx\tp\tc\ts\tw\th\n"
      "=1+1\t0.1\t[-2, -1]\t-a\t{\"u, v\", w}\ta:0.25|b:0.75\t-1..0:0.5|0..2:0.5\n"
      "b;\"q\"\t100000\t1..1\t''@b\t{w}\tb:1\t0..1:1\n"
      "c\t\t\t\t\t\t\n");
  ASSERT_EQ(table.columns.size(), 6);
  std::ostringstream out;
  io::write_table(out, table);
  EXPECT_THAT(out.str(), HasSubstr("\n'=1+1,0.1,-2,-1,'-a,"));
  const Table again = table_in(out.str());
  EXPECT_EQ(shown(again), shown(table));
  EXPECT_THAT(again.columns[3].levels, testing::ElementsAre("u, v", "w"));
}

TEST(ReadTable, NumbersSurviveEveryDelimiterToTheLastBit) {
  Random random(1);
  for (const std::string delimiter : {",", ";", "\t", "  "}) {
    std::vector<double> values;
    std::string content;
    for (int cell = 0; cell < 300; ++cell) {
      values.push_back(random.normal() * std::pow(10.0, 20 * random.normal()));
      content += format_text("{}{}", values.back(), cell % 3 == 2 ? "\n" : delimiter);
    }
    if (delimiter == ";") std::ranges::replace(content, '.', ',');
    const Table table = table_in(content);
    for (int cell = 0; cell < 300; ++cell) ASSERT_EQ(table.columns.at(cell % 3).values[cell / 3], values[cell]);
  }
}

TEST(ReadTable, ReadsPublishedTablesWithoutDoubts) {
  SKIP_WITHOUT_SHARED();
  for (const char* name : {"bench/digits.csv",
                           "bench/ecoli.csv",
                           "bench/glass.csv",
                           "bench/ionosphere.csv",
                           "bench/segmentation.csv",
                           "bench/srbct.csv",
                           "bench/vehicle.csv",
                           "bench/wdbc.csv",
                           "bench/wine.csv",
                           "numeric/breast.csv",
                           "numeric/crabs.csv",
                           "numeric/heart.csv",
                           "numeric/lymph.csv",
                           "numeric/pima.csv",
                           "numeric/soybean-small.csv",
                           "symbolic/abalone.csv",
                           "symbolic/car.csv",
                           "symbolic/china-temperature.csv",
                           "symbolic/fungi.csv",
                           "symbolic/horses.csv",
                           "symbolic/mushroom.csv",
                           "symbolic/oils.csv",
                           "symbolic/formats/abalone.csv",
                           "symbolic/formats/cars.xml",
                           "symbolic/formats/hani3101.csv",
                           "symbolic/formats/samochody.xml",
                           "symbolic/formats/tsym1.csv",
                           "symbolic/mixed/census.csv",
                           "symbolic/mixed/polish-cars.csv",
                           "people/customers-may.csv"}) {
    const Table table = io::read_table(shared_path(std::string("data/") + name));
    EXPECT_GE(table.rows(), 7) << name;
    EXPECT_THAT(table.remarks.warnings, testing::IsEmpty()) << name;
  }
}

TEST(ReadTable, TheXmlOfTheCarsIsTheirCsv) {
  SKIP_WITHOUT_SHARED();
  const Table xml = io::read_table(shared_path("data/symbolic/formats/cars.xml"));
  const Table csv = io::read_table(shared_path("data/symbolic/mixed/polish-cars.csv"));
  EXPECT_EQ(xml.ids, csv.ids);
  ASSERT_EQ(xml.columns.size(), csv.columns.size());
  for (std::size_t j = 0; j < xml.columns.size(); ++j) {
    ASSERT_EQ(xml.columns[j].type, csv.columns[j].type);
    for (Index row = 0; row < xml.rows(); ++row) {
      if (xml.columns[j].type == ColumnType::interval) {
        EXPECT_EQ(xml.columns[j].cell(row), csv.columns[j].cell(row));
      } else {
        EXPECT_EQ(xml.columns[j].sets[row].size(), csv.columns[j].sets[row].size());
      }
    }
  }
}

}  // namespace
}  // namespace coterie::test
