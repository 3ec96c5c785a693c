#include "coterie/parse/conform.h"

#include <gmock/gmock.h>

#include "coterie/parse/frame.h"

namespace coterie {
namespace {

using ::testing::ElementsAre;
using Cells = std::vector<std::string>;

Cells conformed(const std::vector<Column>& columns, const Column& like, const Cells& codes, Remarks& remarks) {
  const Column column = conform({.columns = columns}, {like.select({})}, codes, remarks).columns.at(0);
  Cells cells;
  for (Index i = 0; i < column.size(); ++i) cells.push_back(column.cell(i));
  return cells;
}

TEST(Conform, MatchesCategoriesAsAFileIsMatched) {
  const Column like = Column::categorical("c", Cells{"TRUE", "2.0"});
  Remarks remarks;
  EXPECT_THAT(conformed({Column::categorical("c", Cells{"2", "True"})}, like, {}, remarks), ElementsAre("2.0", "TRUE"));
  EXPECT_TRUE(remarks.warnings.empty());
  EXPECT_THAT(conformed({{.name = "c", .values = std::vector{2.0, 3.0}}}, like, {}, remarks), ElementsAre("2.0", ""));
  EXPECT_EQ(remarks.warnings.size(), 1);
}

TEST(Conform, BlanksMissingCodesInNumbersCategoriesAndBounds) {
  Remarks remarks;
  const Cells codes{"99", "Refused", "-99.9"};
  const std::vector<float> floats{-99.9F, 1};
  const Column number{.name = "x", .values = Numbers(floats.data(), 2, 1)};
  EXPECT_THAT(conformed({number}, number, codes, remarks), ElementsAre("", "1"));
  const Column answers = Column::categorical("a", Cells{"refused", "yes", "99.0"});
  EXPECT_THAT(conformed({answers}, Column::categorical("a", Cells{"no", "yes"}), codes, remarks),
              ElementsAre("", "yes", ""));
  const std::vector<Column> bounds{{.name = "t_max", .values = std::vector{2.0, 3.0}},
                                   {.name = "t_min", .values = std::vector{99.0, 1.0}}};
  EXPECT_THAT(conformed(bounds, {.name = "t", .type = ColumnType::interval}, codes, remarks),
              ElementsAre("", "[1, 3]"));
  EXPECT_TRUE(remarks.warnings.empty());
}

TEST(Frame, TypesTextJoinsBoundsAndLeavesOutDates) {
  Remarks remarks;
  const std::vector<Column> columns =
      read_frame({TextColumn("day", Cells{"2020-01-01", "2020-02-01"}), TextColumn("t_min", Cells{"1", "2"}),
                  TextColumn("site", Cells{"a", "b"}), Column{.name = "t_max", .values = std::vector{3.0, 4.0}}},
                 remarks);
  ASSERT_EQ(columns.size(), 2);
  EXPECT_EQ(columns[0].cell(1), "[2, 4]");
  EXPECT_EQ(columns[1].type, ColumnType::categorical);
  EXPECT_TRUE(remarks.has("column_left_out"));
}

}  // namespace
}  // namespace coterie
