#include <fstream>

#include "coterie/io/matrices.h"
#include "io/reading.h"

namespace coterie::test {
namespace {

using testing::ElementsAre;

std::string content_of(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

std::string sample(const std::string& name) { return content_of("fuzz/seeds/table/" + name); }

std::string changed(std::string content, const std::string& from, const std::string& to) {
  return content.replace(content.find(from), from.size(), to);
}

TEST(Arff, ReadsQuotesMissingValuesAndSparseRows) {
  EXPECT_EQ(outcome(sample("weka.arff")), "the x:numeric 1.5 _ 0 / c:categorical a b it\"s 2");
  EXPECT_THAT(outcome(sample("weka.arff") + "1,2\n"), refused("line 10: it has 2 values for 3 attributes"));
  EXPECT_THAT(outcome(sample("weka.arff") + "{3 1}\n"), refused("index 3"));
}

TEST(Arff, DeclarationsAreNotGuessedAgain) {
  const auto arff = [](const std::string& type, const std::string& rows) {
    return "@relation r\n@attribute x numeric\n@attribute y " + type + "\n@data\n" + rows;
  };
  EXPECT_EQ(outcome(arff("{NA,EU}", "5,EU\n7,NA\n")), "x:numeric 5 7 / y:categorical EU NA");
  EXPECT_THAT(table_in(arff("{NA,EU}", "5,EU\n7,NA\n")).columns[1].levels, ElementsAre("NA", "EU"));
  EXPECT_THAT(table_in(arff("{NA,EU}", "5,EU\n7,NA\n"), {.truth = "y"}).truth->levels, ElementsAre("EU", "NA"));
  EXPECT_EQ(outcome(arff("{NA,EU}", "5,EU\n7,NA\n"), {.missing = {"NA", "5"}}), "x:numeric _ 7 / y:categorical EU _");
  EXPECT_EQ(outcome(arff("{'?',!}", "5,'?'\n7,?\n")), "x:numeric 5 7 / y:categorical ? _");
  EXPECT_EQ(outcome(arff("{'a\\tb',atb}", "5,'a\\tb'\n7,atb\n")), "x:numeric 5 7 / y:categorical a\tb atb");
  EXPECT_EQ(outcome(arff("string", "5,'90210'\n7,10001\n")), "x:numeric 5 7 / y:categorical 90210 10001");
  EXPECT_EQ(outcome(arff("date yyyyMMdd", "5,20191231\n7,20200101\n")), "x:numeric 5 7");
  EXPECT_THAT(outcome(arff("{a,b}", "5,a\n7,c\n")), refused("line 6: 'c' is not among the declared levels"));
  EXPECT_THAT(outcome(arff("real", "5,1\n7,2kg\n")), refused("line 6: attribute 'y' is numeric"));
  EXPECT_EQ(outcome(arff("real", "5,1,{4}\n{1 2}, {3}\n9,3\n")), "x:numeric 5 0 9 / y:numeric 1 2 3");
  EXPECT_THAT(table_in(arff("real", "5,1,{4}\n7,2\n")).weights, testing::ElementsAre(4, 1));
  EXPECT_THAT(warnings(arff("real", "5,1,{4}\n7,2\n"), {.as_is = true}), testing::HasSubstr("instance_weight"));
  EXPECT_EQ(outcome(changed(arff("real", "17,1\n12,2\n"), " x ", " id ")), "17 12 / y:numeric 1 2");
}

TEST(Arff, ASparseFileBeyondTheLimitIsRefusedBeforeItsRowsAreRead) {
  std::string content = "@relation r\n";
  for (int j = 0; j < 10'000; ++j) content += "@attribute a real\n";
  content += "@data\n{oops\n";
  for (int row = 0; row < 200'001; ++row) content += "{}\n";
  EXPECT_THAT(outcome(content), refused("limit"));
}

TEST(Gct, ReadsWhatSpreadsheetsAndTheConnectivityMapWrite) {
  EXPECT_EQ(
      outcome("#1.2\t\t\t\r\n2\t2\t\t\r\nName\tDescription\ts1\ts2\r\ng1\t\t1.5\t2\r\ng2\tna\t2.5\t\r\n\t\t\t\r\n"),
      "s1 s2 / g1:numeric 1.5 2 / g2:numeric 2.5 _");
  const Table table = table_in("#1.3\n1\t2\t0\t1\nid\ts1\ts2\ndose\t10\t-666\ng\t1\t-666\n");
  EXPECT_TRUE(table.annotations.at(0).is_missing(1));
  EXPECT_EQ(shown(table), "s1 s2 / g:numeric 1 -666");
}

TEST(Geo, MakesTheSamplesObjectsAndTheirLinesAnnotations) {
  const Table table = table_in(sample("geo.txt"));
  EXPECT_EQ(shown(table), "GSM1 GSM2 GSM3 / 1_at:numeric 1.5 _ 3 / 2_at:numeric 4 5 6");
  EXPECT_EQ(shown({.columns = table.annotations}),
            "sex:categorical f _ m / age:numeric 50 61 72 / title:categorical a b c");
  EXPECT_EQ(outcome(sample("geo.txt"), {.ignore = "GSM2,2_at"}), "GSM1 GSM3 / 1_at:numeric 1.5 3");
  EXPECT_THAT(outcome(changed(sample("geo.txt"), "!series_matrix_table_end", "")), refused("cut short"));
  EXPECT_THAT(outcome(changed(sample("geo.txt"), "\"1_at\"\t1.5\tnull\t3\n\"2_at\"\t4\t5\t6\n", "")),
              refused("supplementary"));
}

TEST(Rsda, KeepsWhatPandasRenamedAndWhatIsInNoBlock) {
  EXPECT_EQ(outcome(";$I;a;a.1;$I.1;b;b.1;$S;s;u;v;group\np;$I;1;2;$I;5;6;$S;2;0;1;x\nq;$I;2;3;$I;7;9;$S;2;1;1;y\n"),
            "p q / a:interval [1, 2] [2, 3] / b:interval [5, 6] [7, 9] / s:set {v} {u, v} / group:categorical x y");
  EXPECT_THAT(outcome(";$C;a;X.C;b\np;$C;1;$C;2\nq;$C;2;$C;3\n"), refused("a marker that the header does not have"));
}

TEST(Sodas, NeverTakesAnUnknownCellForAMissingOne) {
  const auto with_cell = [](const std::string& tag) {
    return changed(changed(sample("sodas.xml"), "<val_nomina>", "<" + tag + ">"), "</val_nomina>", "</" + tag + ">");
  };
  EXPECT_EQ(outcome(with_cell("val_nominal")), outcome(sample("sodas.xml")));
  EXPECT_THAT(outcome(with_cell("val_other")), refused("object 'p', variable 'c'"));
}

TEST(Gct, MakesTheSamplesObjects) {
  const Table table = table_in(sample("genes.gct"));
  EXPECT_EQ(shown(table), "s1 s2 / g1:numeric 1.5 2 / g2:numeric _ 4");
  EXPECT_THAT(table.annotations.at(0).levels, ElementsAre("u", "v"));
  EXPECT_EQ(outcome("#1.2\n1\t2\nName\tDescription\t1\t3\ng\tna\t5\t6\n"), "1 3 / g:numeric 5 6");
  EXPECT_THAT(outcome(changed(sample("genes.gct"), "2\t2", "3\t2")), refused("promises 3 rows"));
}

TEST(Rsda, ReadsItsThreeHeaders) {
  for (const std::string corner : {"", ";", "name;"}) {
    EXPECT_EQ(
        outcome(corner + sample("rsda.csv")),
        "p q / x:numeric 1.5 _ / r:interval [1, 2] [3, 3] / s:set {b} {a, b} / w:weighted-set u:0.25|v:0.75 u:1 / "
        "h:histogram -1..0:0.5|0..2.5:0.5 0..2.5:1");
  }
  EXPECT_THAT(outcome(changed(sample("rsda.csv"), "1;2;$S", "3;2;$S")),
              refused("line 2, column 'r': the interval is reversed"));
  EXPECT_THAT(outcome(changed(sample("rsda.csv"), "$I;3;3", "$I;3")), refused("line 3"));
}

TEST(Sodas, ReadsCellsRulesAndTaxonomies) {
  const Table table = table_in(sample("sodas.xml"));
  EXPECT_EQ(shown(table),
            "p q / x:numeric 1.5 _ / r:interval _ [1, 2] / c:categorical a b / w:weighted-set u:0.25|v:0.75 _");
  EXPECT_THAT(table.columns[0].not_applicable, ElementsAre());
  EXPECT_THAT(table.columns[1].not_applicable, ElementsAre(0));
  EXPECT_THAT(table.columns[2].taxonomy.parents, ElementsAre(3, 3, 4, 4, -1));
  ASSERT_EQ(table.rules.size(), 1);
  EXPECT_TRUE(table.rules[0].hierarchical);
  EXPECT_EQ(table_in(changed(sample("sodas.xml"), ">p<", ">\xe9<")).ids[0], "\u00e9");
  EXPECT_THAT(warnings(changed(sample("sodas.xml"), "<val_modal>1", "<val_modal>2")), testing::HasSubstr("1 row: q"));
  EXPECT_THAT(outcome(changed(sample("sodas.xml"), "<pmin>1", "<pmin>5")), refused("object 'q', variable 'r'"));
}

TEST(Sodas, RefusesDeepNesting) {
  std::string deep = "<assofile>";
  for (const char* tag : {"<a>", "</a>"}) {
    for (int depth = 0; depth < 100'000; ++depth) deep += tag;
  }
  EXPECT_THAT(outcome(deep + "</assofile>"), refused("nested more than 64 deep"));
}

std::string square_in(const std::string& content) {
  std::istringstream in(content);
  try {
    const io::Square square = io::read_square(in, {});
    return format_text("{}: {} {} {}", join(square.ids, " "), square.values(0, 1), square.values(2, 0),
                       square.values(1, 2));
  } catch (const InputError& error) {
    return std::string("refused: ") + error.what();
  }
}

TEST(Matrices, ComeWithOrWithoutNames) {
  for (const std::string content : {"id,a,b,c\na,0,1,2\nb,1,0,3\nc,2,3,0\n", ",a,b,c\na,0,1,2\nb,,0,3\nc,,,\n",
                                    "a b c\na 0 1 2\nb 1 0 3\nc 2 3 0\n", "a,b,c\n0,1,2\n1,0,3\n2,3,0\n",
                                    "a;0;1,0;2\nb;1;0;3\nc;2;3;0\n", "id,a,b,c\na,0\nb,1,0\nc,2,3,0\n"}) {
    EXPECT_EQ(square_in(content), "a b c: 1 2 3") << content;
  }
  EXPECT_EQ(square_in("0,1,2\n1,0,3\n2,3,0\n"), ": 1 2 3");
  EXPECT_EQ(square_in("0\n1,0\n2,3,0\n"), ": 1 2 3");
  EXPECT_EQ(square_in("id,1,2,3\n1,0,1,2\n2,1,0,3\n3,2,3,0\n"), "1 2 3: 1 2 3");
}

TEST(Matrices, MustBeDissimilarities) {
  EXPECT_THAT(square_in("0,1\n2,0\n"), refused("not symmetric"));
  EXPECT_THAT(square_in("0,-1\n-1,0\n"), refused("negative"));
  EXPECT_THAT(square_in("1,0.5\n0.5,1\n"), refused("similarities"));
  EXPECT_THAT(square_in("0,NA\nNA,0\n"), refused("missing"));
  EXPECT_THAT(square_in("0,1\n1,0\n1,1\n2,2\n"), refused("4 rows and 2 columns"));
  EXPECT_THAT(square_in("id,b,a\na,0,1\nb,1,0\n"), refused("different orders"));
}

}  // namespace
}  // namespace coterie::test
