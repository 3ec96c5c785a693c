#include "io/reading.h"

namespace coterie::test {
namespace {

using testing::HasSubstr;

TEST(Layout, OrdinaryVariationsGiveTheCleanTable) {
  for (const std::string content : {
           "id,x,y\na,1.5,10\nb,2.5,20\nc,-3,30\n",
           "id,x,y\r\na,1.5,10\r\nb,2.5,20\r\nc,-3,30",
           "id,x,y\ra,1.5,10\rb,2.5,20\rc,-3,30\r",
           "\ufeffid,x,y\na,1.5,10\nb,2.5,20\nc,-3,30\n",
           "id;x;y\na;1,5;10\nb;2,5;20\nc;-3;30\n",
           "id\tx\ty\na\t1,5\t10\nb\t2,5\t20\nc\t-3\t30\n",
           "id|x|y\na|1.5|10\nb|2.5|20\nc|-3|30\n",
           " id   x\t y\n  a 1.5  10\n  b 2.5  20\n  c  -3  30 \n",
           "id x y\na 1,5 10\nb 2,5 20\nc -3 30\n",
           "# made by hand\n# id x y\na 1.5 10\nb 2.5 20\nc -3 30\n",
           "# one two three\nid x y\na 1.5 10\n# a remark\nb 2.5 20\nc -3 30\n",
           "\"id\",\"x\",\"y\"\n\"a\",\"1,5\",\"10\"\n\"b\",\"2,5\",\"20\"\n\"c\",\"-3\",\"30\"\n",
           "id , x , y\na, +1.5 , 1e1\nb, 2.5, 20\nc, \u22123,\u00a030\n",
           "My table\n\nid,x,y\na,1.5,10\nb,2.5,20\nc,-3,30\n",
           "My table,,\n,,\nid,x,y\na,1.5,10\n,,\nb,2.5,20\n\nc,-3,30\n,,\n",
           "Exported by,Jo\nRows,3\n\nid,x,y\na,1.5,10\nb,2.5,20\nc,-3,30\n",
           "sep=;\nid;x;y\na;1.5;10\nb;2.5;20\nc;-3;30\n",
           "id,x,y,checked\n,-,-,\na,1.5,10,ok\nb,2.5,20,ok\nc,-3,30,ok\n",
           ",size,\nid,x,y\na,1.5,10\nb,2.5,20\nc,-3,30\n",
           "id,x,y\n,cm,kg\na,1.5,10\nb,2.5,20\nc,-3,30\n",
           ",id,x,,y,\n,a,1.5,,10,\n,b,2.5,,20,\n,c,-3,,30,\n",
           "id,x,y\na,1.5,10,\nb,2.5,20,\nc,-3,30,\n",
           "\"\",\"x\",\"y\"\n\"a\",1.5,10\n\"b\",2.5,20\n\"c\",-3,30\n",
           "\"x\" \"y\"\n\"a\" 1.5 10\n\"b\" 2.5 20\n\"c\" -3 30\n",
           "x;y\na;1,5;10\nb;2,5;20\nc;-3;30\n",
           ",id,x,y\n0,a,1.5,10\n1,b,2.5,20\n2,c,-3,30\n",
           "id,x,y\na,1.5,10\nb,2.5,20\nc,-3,30\nTotal,1,60\n\nSource: us\n",
           "id,x,y\na,1.5,10\nid,x,y\nb,2.5,20\nc,-3,30\n",
           "id,x,y\na,1.5 kg,$10\nb,2.5 kg,$20\nc,-3 kg,$30\n",
           "id,x,when,y,class\na,1.5,2020-01-02,10,u\nb,2.5,3/4/21,20,v\nc,-3,5 May 2022,30,u\n",
       }) {
    EXPECT_EQ(outcome(content), "a b c / x:numeric 1.5 2.5 -3 / y:numeric 10 20 30") << content;
  }
}

TEST(Layout, ReadsWhatRWrites) {
  EXPECT_EQ(outcome("\"a\" \"g\"\n\"p\" 1.5 \"x y\"\n\"q\" NA \"z\"\n"), "p q / a:numeric 1.5 _ / g:categorical x y z");
  EXPECT_EQ(outcome("a\tb\np\t1.5\t\nq\t2.5\t3\n"), "p q / a:numeric 1.5 2.5 / b:numeric _ 3");
  EXPECT_EQ(outcome("id\tx\n\"say \\\"hi\\\"\"\t1\n\"5\\\"\"\t2\n\"C:\\\"\t3\n"),
            "say \"hi\" 5\" C:\\ / x:numeric 1 2 3");
}

TEST(Layout, TheLastLetterOfAnEncodingWithAccentsIsKept) {
  EXPECT_EQ(outcome("x,y\n5,Bac\n7,Nam", {.encoding = "windows-1258"}), "x:numeric 5 7 / y:categorical Bac Nam");
}

TEST(Layout, AFirstRowThatFitsTheTypesIsData) {
  EXPECT_EQ(outcome("1.5,2\n3,4\n"), "x1:numeric 1.5 3 / x2:numeric 2 4");
  EXPECT_EQ(outcome("5,u\n3,v\n4,u\n"), "x1:numeric 5 3 4 / x2:categorical u v u");
  EXPECT_EQ(outcome("7,,\n3,4,5\n6,7,8\n"), "x1:numeric 7 3 6 / x2:numeric _ 4 7 / x3:numeric _ 5 8");
  EXPECT_EQ(outcome("u,p\nu,q\nv,p\n"), "x1:categorical u u v / x2:categorical p q p");
  EXPECT_EQ(outcome("a,b\nu,p\nu,q\nv,p\n"), "a:categorical u u v / b:categorical p q p");
  EXPECT_EQ(outcome("x\n1.5\n2\n"), "x:numeric 1.5 2");
}

TEST(Layout, NumbersCanBeHeadings) {
  EXPECT_EQ(outcome("land,2019,2020\nfr,1,2\nde,3,4\n"), "fr de / 2019:numeric 1 3 / 2020:numeric 2 4");
  EXPECT_EQ(outcome("0,1\n0.5,1.5\n2.5,3.5\n"), "0:numeric 0.5 2.5 / 1:numeric 1.5 3.5");
  EXPECT_EQ(outcome("7,9\n5,2\n3,4\n", {.header = true}), "7:numeric 5 3 / 9:numeric 2 4");
  EXPECT_EQ(outcome("2019,2020\n5,2\n", {.header = false}), "x1:numeric 2019 5 / x2:numeric 2020 2");
  EXPECT_EQ(outcome("1,2\nx,y\n5,2\n7,3\n", {.skip_lines = 1}), "x:numeric 5 7 / y:numeric 2 3");
}

TEST(Layout, RaggedRowsAreRefusedByLine) {
  EXPECT_THAT(outcome("x,y,z\n1,2,3\n\n4,5\n6,7,8\n"), refused("line 4 has 2 cells but line 1 has 3"));
  EXPECT_THAT(outcome("x,y\r\n1,2\r\n4,5,6\r\n7,8\r\n"), refused("line 3 has 3 cells"));
  EXPECT_THAT(outcome("x,y\n1,5,2,5\n3,5,4,5\n"), refused("line 2 has 4 cells"));
  EXPECT_EQ(outcome("x,y\n5,2\n4\n6,7\n", {.fill_rows = true}), "x:numeric 5 4 6 / y:numeric 2 _ 7");
}

TEST(Layout, QuotesHoldLineBreaksAndMustClose) {
  EXPECT_EQ(outcome("id,x\n\"a,\"\"b\"\"\",1\n5\" disk,2\n"), "a,\"b\" 5\" disk / x:numeric 1 2");
  EXPECT_THAT(outcome("id,x\n\"a\nb\",1\nc,2\nd,3\ne,oops\n"), refused("line 6, column 'x'"));
  EXPECT_THAT(outcome("id,x\na,1\n\"b,2\nc,3\n"), refused("line 3 has a quote"));
  EXPECT_THAT(outcome("id,x\n\"a\",1\n\"b,2\n\"c\",3\n"), refused("line 3 has a quote"));
}

TEST(Layout, EmptyFilesAreRefused) {
  for (const std::string content : {"", "\n\n", ",,\n,,\n", "\ufeff"}) EXPECT_THAT(outcome(content), refused("empty"));
  EXPECT_THAT(outcome("x,y\n"), refused("no rows"));
}

TEST(Layout, TextIsUtf8UnlessTold) {
  EXPECT_THAT(outcome("id,x\na,1\ncaf\xe9,2\n"), refused("line 3 is not UTF-8 text; pass --encoding"));
  EXPECT_EQ(outcome("id,x\ncaf\xe9,2\n", {.encoding = "windows-1252"}), "caf\u00e9 / x:numeric 2");
  EXPECT_THAT(outcome("x\n1\n", {.encoding = "klingon"}), refused("unknown encoding"));
  std::string long_file = "id,x\n";
  for (int row = 0; row < 20'000; ++row) long_file += "\u65e5\u672c\u8a9e,1\n";  // Characters span the pieces.
  EXPECT_THAT(table_in(long_file).ids, testing::Each("\u65e5\u672c\u8a9e"));
}

TEST(Layout, TransposingMakesTheColumnsObjects) {
  const std::string transposed = "s1 s2 / g1:numeric 1.5 2 / g2:numeric 3 4 / g1_2:numeric 5 6";
  EXPECT_EQ(outcome("gene,s1,s2\ng1,1.5,2\ng2,3,4\ng1,5,6\n", {.transpose = true}), transposed);
  EXPECT_EQ(outcome("s1\ts2\ng1\t1.5\t2\ng2\t3\t4\ng3\t5\t6\n", {.transpose = true}).substr(0, 24),
            transposed.substr(0, 24));
  EXPECT_EQ(outcome("id,about,s1,s2\ng1,u,1.5,2\ng2,v,3,4\ng1,w,5,6\n", {.transpose = true}), transposed);
  EXPECT_EQ(outcome("gene,11,12\n7157,1,2\n672,3,4\n", {.transpose = true}),
            "11 12 / 7157:numeric 1 2 / 672:numeric 3 4");
  EXPECT_EQ(outcome("5,2,3\n4,5,6\n", {.transpose = true}), "x1:numeric 5 2 3 / x2:numeric 4 5 6");
}

TEST(Layout, WarnsOfATableThatLooksTransposed) {
  EXPECT_THAT(warnings("gene,a,b,c,d,e,f\ng1,1,2,3,4,5,6\ng2,2,1,3,4,5,6\n", {.as_is = true}),
              HasSubstr("--transpose"));
  EXPECT_THAT(warnings("1,1.2,1.1,1,1.3,1,1.1\n50,52,51,55,50,53,54\n"), HasSubstr("--transpose"));
  EXPECT_EQ(warnings("1,20,3,40,5,60,7\n2,21,4,41,6,61,8\n"), "");
}

TEST(Layout, SizesBeyondTheLimitsAreRefused) {
  EXPECT_THAT(outcome("x,y\n\"" + std::string(1'200'000, 'a') + "\",1\n", {.delimiter = ','}), refused("limit"));
  EXPECT_THAT(outcome(std::string(2'100'000, ',') + "1\n", {.delimiter = ','}), refused("columns, which is the limit"));
}

}  // namespace
}  // namespace coterie::test
