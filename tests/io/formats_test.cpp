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

TEST(Arff, ReadsQuotesGapsAndSparseRows) {
  EXPECT_EQ(outcome(sample("weka.arff")), "the x:numeric 1.5 _ 0 / c:categorical a b it\"s 2");
  EXPECT_THAT(outcome(sample("weka.arff") + "1,2\n"), refused("line 10: it has 2 values for 3 attributes"));
  EXPECT_THAT(outcome(sample("weka.arff") + "{3 1}\n"), refused("index 3"));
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
