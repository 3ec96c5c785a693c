#include <gmock/gmock.h>

#include <cmath>

#include "coterie/structure/structure.h"

namespace coterie {
namespace {

struct Survey {
  Index rows = 90;
  int questions = 5;
  int answers = 3;
  double fidelity = 0;  ///< The chance that an answer is that of the row's class, which is its number modulo 3.
  int seed = 0;
};

Table answers(const Survey& survey) {
  Random random(survey.seed);
  Table table;
  for (int q = 0; q < survey.questions; ++q) {
    std::vector<std::string> cells;
    for (Index i = 0; i < survey.rows; ++i) {
      const bool is_typical = random.chance(survey.fidelity);
      cells.push_back(std::to_string(is_typical ? (i + q) % 3 % survey.answers : random.below(survey.answers)));
    }
    table.columns.push_back(Column::categorical("q", cells));
  }
  return table;
}

/// One to four of twelve items, of which each class prefers a third.
Table baskets(double preference, int seed) {
  Random random(seed);
  Column column{.name = "items", .type = ColumnType::set, .levels = std::vector<std::string>(12, "item")};
  for (int i = 0; i < 90; ++i) {
    std::vector<double> weights(12);
    for (int item = 0; item < 12; ++item) weights[item] = (4 + item) * (item % 3 == i % 3 ? preference : 1);
    for (Index left = random.between(1, 4); left > 0; --left) weights[random.weighted(weights)] = 0;
    std::vector<Share>& set = column.sets.emplace_back();
    for (int item = 0; item < 12; ++item) {
      if (weights[item] == 0) set.push_back({item, 1});
    }
  }
  return {.columns = {column}};
}

Table with_number(Table table, double step, int seed) {
  Random random(1000 + seed);
  std::vector<double> values(table.rows());
  for (Index i = 0; i < table.rows(); ++i) values[i] = random.normal() + (step * static_cast<double>(i % 3));
  table.columns.push_back({.name = "x", .values = values});
  return table;
}

Structure verdict_on(const Table& table, Remarks& remarks) {
  const Objects objects(table, Encoding::fit(table, Scale::standard));
  return test_structure({.null_tables = 19}, &objects, remarks);
}

template <class Make>
int found_in(int tables, Make make) {
  int found = 0;
  Remarks remarks;
  for (int seed = 0; seed < tables; ++seed) found += verdict_on(make(seed), remarks).found.value();
  return found;
}

TEST(StructureOfCategories, IndependentColumnsRaiseFewFalseAlarms) {
  EXPECT_LE(found_in(100, [](int seed) { return answers({.answers = 2 + (seed % 4), .seed = seed}); }), 7);
  EXPECT_LE(found_in(60, [](int seed) { return with_number(answers({.seed = seed}), 0, seed); }), 4);
  EXPECT_LE(found_in(30, [](int seed) { return answers({.questions = 30, .seed = seed}); }), 2);
  EXPECT_LE(found_in(60, [](int seed) { return baskets(1, seed); }), 4);
}

TEST(StructureOfCategories, LatentClassesAreFound) {
  EXPECT_EQ(found_in(20, [](int s) { return answers({.answers = 2 + (s % 4), .fidelity = 0.7, .seed = s}); }), 20);
  EXPECT_EQ(found_in(10, [](int seed) { return answers({.questions = 30, .fidelity = 0.4, .seed = seed}); }), 10);
  EXPECT_EQ(found_in(10, [](int seed) { return baskets(12, seed); }), 10);
}

TEST(StructureOfCategories, ClassesThatShowOnlyBetweenACategoryAndANumberAreFound) {
  const auto make = [](int s) { return with_number(answers({.questions = 1, .fidelity = 0.8, .seed = s}), 1.5, s); };
  EXPECT_EQ(found_in(10, make), 10);
}

TEST(StructureOfCategories, AOneHotCodeIsOneVariable) {
  const auto one_hot = [](double fidelity, int seed) {
    Table table;
    for (const Column& column : answers({.fidelity = fidelity, .seed = seed}).columns) {
      for (int level = 0; level < 3; ++level) {
        std::vector<double> flags(column.size());
        for (Index i = 0; i < column.size(); ++i) flags[i] = column.values[i] == level;
        table.columns.push_back({.name = "flag", .values = flags});
      }
    }
    return table;
  };
  EXPECT_LE(found_in(30, [&](int seed) { return one_hot(0, seed); }), 2);
  EXPECT_EQ(found_in(10, [&](int seed) { return one_hot(0.7, seed); }), 10);
}

TEST(StructureOfCategories, AnswersThatAreMissingTogetherAreNoEvidence) {
  const auto half_asked = [](int seed) {
    Table table = answers({.seed = seed});
    for (Column& column : table.columns) {
      std::vector<double> values(column.size());
      for (Index i = 0; i < column.size(); ++i) values[i] = i % 2 == 0 ? NAN : column.values[i];
      column.values = values;
    }
    return table;
  };
  EXPECT_LE(found_in(40, half_asked), 3);
}

TEST(StructureOfCategories, ANoteSaysWhenDependenceIsTheOnlyEvidence) {
  Remarks by_categories;
  Remarks by_number;
  EXPECT_EQ(verdict_on(answers({.fidelity = 0.7}), by_categories).found, true);
  EXPECT_EQ(verdict_on(with_number(answers({}), 12, 0), by_number).found, true);
  EXPECT_TRUE(by_categories.has("structure_by_dependence"));
  EXPECT_FALSE(by_number.has("structure_by_dependence"));
}

TEST(StructureOfCategories, WeightedSetsOfTheSameItemsAreJudgedByTheirWeights) {
  const auto shares = [](double step, int seed) {
    Random random(seed);
    Column column{.name = "shares", .type = ColumnType::weighted_set, .levels = {"a", "b", "c"}};
    for (int i = 0; i < 90; ++i) {
      std::vector<Share>& set = column.sets.emplace_back();
      for (int item = 0; item < 3; ++item)
        set.push_back({item, std::exp(random.normal() + (item == i % 3 ? step : 0))});
    }
    return Table{.columns = {column}};
  };
  EXPECT_LE(found_in(20, [&](int seed) { return shares(0, seed); }), 2);
  EXPECT_EQ(found_in(5, [&](int seed) { return shares(6, seed); }), 5);
}

}  // namespace
}  // namespace coterie
