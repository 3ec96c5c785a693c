#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/io/source.h"
#include "io/reading.h"

namespace coterie::test {
namespace {

/// Every row's line, width and cells.
std::string dumped_sheet(const std::string& content, int threads) {
  const RunScope scope({.threads = threads});
  std::istringstream in(content);
  const auto sheet = std::get<io::Sheet>(io::read_format(in, {.delimiter = ','}));
  std::string all = std::to_string(sheet.width());
  for (Index row = 0; row < sheet.height(); ++row) {
    all += format_text("\n{} {}", sheet.rows[row].line, sheet.rows[row].width);
    for (Index j = 0; j < sheet.width(); ++j) all.append("|").append(sheet.cell(row, j));
  }
  return all;
}

/// Quotes around a cell change nothing, except that libcsv must read its block.
TEST(PlainLines, AreSplitAsLibcsvSplitsThem) {
  const std::vector<std::string> parts{"1.5", "x", ",", ",", ",", " ", "\t", "\n", "\r\n", "\rx", "\u00a0", "'=", "#"};
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::string plain = "k,k\n";
    std::string quoted = "\"k\",k\n";
    for (int i = 0; i < (trial == 0 ? 150'000 : 40); ++i) {
      const std::string& part = parts[random.below(std::ssize(parts))];
      plain += part + (i % 500 == 39 ? ",k," : "");
      quoted += part + (i % 500 == 39 ? ",\"k\"," : "");
    }
    ASSERT_TRUE(dumped_sheet(plain + "\n", 3) == dumped_sheet(quoted + "\n", 1)) << plain.substr(0, 200);
  }
}

TEST(PlainLines, AreNotSplitWithinAQuotedCell) {
  std::string cell;
  for (int line = 0; line < 40'000; ++line) cell += "12,345,678\n";
  std::string rows;
  for (int row = 0; row < 30'000; ++row) rows += "name,1.25\n";
  const std::string content = "id,x\n" + rows + "\"" + cell + "end\",2\n" + rows;
  const Table table = table_in(content);
  ASSERT_EQ(table.rows(), 60'001);
  EXPECT_TRUE(table.ids[30'000] == cell + "end");
  EXPECT_THAT(outcome(content + "name,oops\n"), refused("line 100003, column 'x'"));
}

}  // namespace
}  // namespace coterie::test
