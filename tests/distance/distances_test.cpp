#include "coterie/distance/distances.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "coterie/base/text.h"
#include "coterie/distance/terms/nearest.h"
#include "support/machine.h"
#include "support/samples.h"
#include "support/squares.h"

namespace coterie {
namespace {

using test::are_close;
using test::refuses_with;
using test::tabulate;
using enum ColumnType;
const double kBlank = std::nan("");

/// Small whole numbers, so that values often touch, nest and repeat. The first column has no gaps.
Table random_table(Index rows, const std::vector<ColumnType>& types, double gaps, std::uint64_t seed = 0) {
  Random random(seed);
  Table table;
  for (const ColumnType type : types) {
    Column column{.name = format_text("v{}", table.columns.size()), .type = type};
    if (type != numeric && type != interval && type != histogram) column.levels = {"a", "b", "c", "d"};
    std::vector<double> lower;
    std::vector<double> upper;
    for (Index i = 0; i < rows; ++i) {
      const bool blank = !table.columns.empty() && random.chance(gaps);
      lower.push_back(blank ? kBlank : static_cast<double>(random.below(4)));
      upper.push_back(lower.back() + static_cast<double>(random.below(3)));
      const Index size = blank ? 0 : random.between(1, 3);
      std::vector<Share> shares;
      std::vector<Bin> bins;
      for (const Index level : random.sample(4, size)) {
        shares.push_back({static_cast<int>(level), type == set ? 1 : 1.0 / static_cast<double>(size)});
        bins.push_back({3.0 * static_cast<double>(level), (3.0 * static_cast<double>(level)) + lower.back(),
                        shares.back().weight});
      }
      if (type == set || type == weighted_set) column.sets.push_back(shares);
      if (type == histogram) column.histograms.push_back(bins);
    }
    if (column.sets.empty() && column.histograms.empty()) column.values = lower;
    if (type == interval) column.upper = upper;
    table.columns.push_back(column);
  }
  return table;
}

double share(double part, double whole) { return whole == 0 ? 0 : part / whole; }

/// Two cells, by the quantities that the formulas name.
struct Pair {
  double a = 0, b = 0, meet = 0, join = 0, below = 0, above = 0;
  std::vector<double> differences;  ///< Of the coordinates.
  double moved = 0;                 ///< Total variation, or the Wasserstein distance.

  Pair(const Column& column, Index i, Index j) {
    if (column.type == histogram) {
      compare_quantiles(column.histograms[i], column.histograms[j]);
    } else if (column.levels.empty() || column.type == ordinal) {
      const Numbers& upper = column.type == interval ? column.upper : column.values;
      const double l = column.values[i], u = upper[i], m = column.values[j], v = upper[j];
      a = u - l, b = v - m, below = std::abs(l - m), above = std::abs(u - v);
      meet = std::max(0.0, std::min(u, v) - std::max(l, m)), join = std::max(u, v) - std::min(l, m);
      differences = column.type == interval ? std::vector{below, above} : std::vector{below};
      moved = std::sqrt(std::pow((l + u - m - v) / 2, 2) + (std::pow((a - b) / 2, 2) / 3));
    } else {
      for (int level = 0; level < 4; ++level) {
        const double x = weight(column, i, level), y = weight(column, j, level);
        a += x, b += y, meet += std::min(x, y), join += std::max(x, y);
        differences.push_back(std::abs(x - y));
      }
      for (int level = 0; level < 4; ++level) {
        moved += std::abs((weight(column, i, level) / a) - (weight(column, j, level) / b)) / 2;
      }
    }
  }

  static double weight(const Column& column, Index row, int level) {
    if (column.type == categorical) return column.values[row] == level ? 1 : 0;
    const auto found = std::ranges::find(column.sets[row], level, &Share::level);
    return found == column.sets[row].end() ? 0 : found->weight;
  }

  /// Bins here weigh 1, 1/2 or 1/3, so on each sixth the integrand is quadratic and two Gauss points are exact.
  void compare_quantiles(const std::vector<Bin>& x, const std::vector<Bin>& y) {
    const auto quantile = [](const std::vector<Bin>& bins, double t) {
      const double at = t * static_cast<double>(bins.size());
      return std::lerp(bins[static_cast<Index>(at)].lower, bins[static_cast<Index>(at)].upper, at - std::floor(at));
    };
    for (int sixth = 0; sixth < 6; ++sixth) {
      for (const double side : {-1.0, 1.0}) {
        const double t = (sixth + 0.5 + (side / std::sqrt(12))) / 6;
        moved += std::pow(quantile(x, t) - quantile(y, t), 2) / 12;
      }
    }
    differences = {moved = std::sqrt(moved)};
  }

  [[nodiscard]] double phi(double gamma) const { return join - meet + (gamma * ((2 * meet) - a - b)); }

  [[nodiscard]] double unlike(const std::string& name) const {
    const std::map<std::string, double> similarities{{"jaccard", share(meet, a + b - meet)},
                                                     {"dice", share(2 * meet, a + b)},
                                                     {"anderberg", share(meet, meet + (2 * (a + b - (2 * meet))))},
                                                     {"kulczynski", (share(meet, a) + share(meet, b)) / 2},
                                                     {"ochiai", share(meet, std::sqrt(a * b))}};
    return meet == join ? 0 : 1 - similarities.at(name);
  }
};

double naive_term(const Metric& metric, const Column& column, double range, const Pair& pair) {
  const std::string& name = metric.name;
  const bool by_range = name == "gower" || name.ends_with("-range") || name.ends_with("-mean");
  const bool unitless = name.starts_with("de-carvalho") || name == "gowda-diday";
  const bool is_set = column.type == set || column.type == categorical;
  if (column.type == weighted_set || column.type == histogram) return pair.moved / (by_range || unitless ? range : 1);
  if (name == "wasserstein") return pair.moved;
  if (name == "gower" && column.type == categorical) return 1 - pair.meet;
  if (name == "de-carvalho-2") return share(pair.phi(metric.gamma), pair.join);
  if (name.starts_with("de-carvalho")) return pair.unlike(metric.similarity);
  if (unitless) {
    return share(std::abs(pair.a - pair.b) + pair.a + pair.b - (2 * pair.meet), pair.join) + (pair.below / range);
  }
  const double farthest = is_set ? std::min(1.0, pair.join - pair.meet) : std::max(pair.below, pair.above);
  return (name.starts_with("hausdorff") ? farthest : pair.phi(metric.gamma)) / (by_range ? range : 1);
}

double naive_sum(const Metric& metric, const Table& table, Index i, Index j) {
  const std::map<std::string, double> orders{
      {"euclidean", 2}, {"wasserstein", 2}, {"manhattan", 1}, {"gower", 1}, {"gowda-diday", 1}};
  const std::string& name = metric.name;
  const double q = orders.contains(name) ? orders.at(name) : metric.order;
  const auto p = static_cast<double>(table.columns.size());
  double sum = 0;
  double used = 0;
  for (const Metric::Variable& variable : metric.variables) {
    const Column& column = table.columns[variable.column];
    if (column.is_missing(i) || column.is_missing(j)) continue;
    ++used;
    const Pair pair(column, i, j);
    if (name == "euclidean" || name == "manhattan" || name == "minkowski") {
      for (const double difference : pair.differences) sum += std::pow(difference, q);
    } else {
      sum += std::pow(naive_term(metric, column, variable.range, pair) / (name == "de-carvalho-1" ? p : 1), q);
    }
  }
  const bool is_mean =
      name == "gower" || name.ends_with("-mean") || name.ends_with("-2") || name.ends_with("applicable");
  return std::pow(sum * (is_mean ? 1 : p) / used, 1 / q);
}

double naive_potential(const Metric& metric, const Table& table, Index i, Index j) {
  double a = 1, b = 1, meet = 1, join = 1, domain = 1;
  for (const Metric::Variable& variable : metric.variables) {
    const Column& column = table.columns[variable.column];
    if (column.is_missing(i) || column.is_missing(j)) continue;
    const Pair pair(column, i, j);
    a *= pair.a, b *= pair.b, meet *= pair.meet, join *= pair.join, domain *= variable.range;
  }
  return share(join - meet + (metric.gamma * ((2 * meet) - a - b)), metric.name.ends_with('3')   ? 1
                                                                    : metric.name.ends_with('4') ? domain
                                                                                                 : join);
}

double naive_angle(const Metric& metric, const Table& table, Index i, Index j) {
  std::array<std::vector<double>, 2> rows;
  for (const Column& column : table.columns) {
    if (!column.is_missing(i) && !column.is_missing(j)) {
      rows[0].push_back(column.values[i]), rows[1].push_back(column.values[j]);
    }
  }
  for (std::vector<double>& row : rows) {
    const std::vector<double> given = row;
    for (double& x : row) {
      if (metric.name != "spearman") continue;
      x = static_cast<double>(std::ranges::count_if(given, [&](double y) { return y < x; })) +
          (static_cast<double>(std::ranges::count(given, x)) / 2);
    }
    const double mean = std::reduce(row.begin(), row.end()) / static_cast<double>(row.size());
    for (double& x : row) x -= metric.name == "cosine" ? 0 : mean;
  }
  const auto dot = [&](int x, int y) {
    return std::inner_product(rows[x].begin(), rows[x].end(), rows[y].begin(), 0.0);
  };
  return dot(0, 0) + dot(1, 1) == 0 ? 0 : 1 - share(dot(0, 1), std::sqrt(dot(0, 0) * dot(1, 1)));
}

/// Every way of asking gives the definition's value, and equal objects exactly 0.
void expect_definition(const Metric& wanted, const Table& table, decltype(naive_sum) naive) {
  SCOPED_TRACE(format_text("{} {} {} {}", wanted.name, wanted.gamma, wanted.order, wanted.similarity));
  const Metric metric = wanted.fitted(table);
  const Index n = table.rows();
  const Matrix<double> square = tabulate(n, n, [&](Index i, Index j) { return naive(metric, table, i, j); });
  const std::vector<Index> some{5, 0, n - 1, 5, 7};
  test::on_every_instruction_set([&] {
    const Distances within(metric, {table});
    EXPECT_TRUE(are_close(within.matrix(), square));
    EXPECT_EQ(within.by_rows().tabulate(), within.matrix());
    const Matrix<double> between = Distances(metric, {table, some}, {table}).matrix();
    EXPECT_TRUE(are_close(between, tabulate(5, n, [&](Index i, Index j) { return square(some[i], j); })));
    for (Index i = 0; i < 5; ++i) EXPECT_EQ(between(i, some[i]), 0);
  });
}

TEST(Distances, SumsMatchTheirDefinitionsOnEveryType) {
  const Table mixed = random_table(19, {interval, numeric, ordinal, categorical, set, weighted_set, histogram}, 0.15);
  const Table numbers = random_table(11, {numeric, numeric, ordinal}, 0);
  for (const char* name : {"euclidean", "manhattan", "minkowski", "gower", "ichino-yaguchi", "ichino-yaguchi-range",
                           "ichino-yaguchi-mean", "hausdorff", "hausdorff-range", "gowda-diday", "wasserstein",
                           "de-carvalho-1", "de-carvalho-2", "de-carvalho-applicable"}) {
    expect_definition({name, 0.3, 1.5}, mixed, naive_sum);
    expect_definition({name, 0.1, 2}, numbers, naive_sum);
  }
  for (const std::string& similarity : similarity_names()) {
    expect_definition({"de-carvalho-1", 0.5, 1, similarity}, random_table(20, {interval, set}, 0.1), naive_sum);
  }
  // Beyond one tile.
  for (const char* name : {"manhattan", "euclidean", "ichino-yaguchi"}) {
    expect_definition({name}, random_table(37, {interval, numeric}, 0), naive_sum);
  }
  expect_definition({"gower"}, random_table(37, {numeric, ordinal}, 0), naive_sum);
  expect_definition({"gower"}, random_table(37, {set, histogram}, 0.1), naive_sum);
}

TEST(Distances, PotentialsMatchTheirDefinitions) {
  for (const char* name : {"de-carvalho-3", "de-carvalho-4", "de-carvalho-5"}) {
    expect_definition({name, 0.3}, random_table(19, {interval, set, interval, categorical}, 0.15), naive_potential);
  }
}

TEST(Distances, CorrelationsMatchTheirDefinitionsWithTiesGapsAndFlatRows) {
  for (const char* name : {"pearson", "spearman", "cosine"}) {
    expect_definition({name}, random_table(35, std::vector(3, numeric), 0), naive_angle);
    expect_definition({name}, random_table(15, std::vector(7, numeric), 0.1), naive_angle);
  }
}

Matrix<double> measure(const Metric& metric, const Table& table) {
  return Distances(metric.fitted(table), {table}).matrix();
}

TEST(Distances, ALargeOffsetLosesNothing) {
  const Table table = Table::numeric({2, 3, {1e9, 1e9 + 0.25, 1e9 + 1, 1e9 + 1, 1e9 + 0.75, 1e9}});
  EXPECT_EQ(measure({"manhattan"}, table)(0, 1), 2.5);
  EXPECT_NEAR(measure({"pearson"}, table)(0, 1), 2, 1e-14);
}

TEST(Distances, DoNotDependOnTheThreads) {
  const Table table = random_table(150, {interval, set, histogram}, 0.2);
  const auto compute = [&] { return measure({"gower"}, table); };
  EXPECT_EQ(test::with_threads(1, compute), test::with_threads(3, compute));
}

TEST(Distances, NewObjectsAreMeasuredWithTheFittedRangesAndChosenVariables) {
  const Table fitted = Table::numeric({3, 2, {0, 0, 10, 1, 4, 2}});
  const Table fresh = Table::numeric({2, 2, {30, 0, 2, 9}});
  const Distances distances(Metric{"gower"}.fitted(fitted).restricted(std::vector<Index>{0}), {fresh}, {fitted});
  EXPECT_TRUE(are_close(distances.matrix(), {2, 3, {3, 2, 2.6, 0.2, 0.8, 0.2}}));
  EXPECT_EQ(distances.nearest(), (std::vector<Index>{1, 0}));
}

TEST(Distances, GowerWeighsTheVariablesThatAPairHas) {
  const Table table = Table::numeric({3, 2, {0, 0, 4, 1, 1, kBlank}});
  const Matrix<double> square = Distances(Metric{"gower"}.fitted(table, {}, std::vector{3.0, 1.0}), {table}).matrix();
  EXPECT_TRUE(are_close(square, {3, 3, {0, 1, 0.25, 1, 0, 0.75, 0.25, 0.75, 0}}));
}

TEST(Distances, APairThatSharesNothingGetsTheMeanUnderGowerAndIsRefusedOtherwise) {
  const Table table = Table::numeric({3, 2, {0, kBlank, kBlank, 5, 2, 5}});
  EXPECT_EQ(measure({"gower"}, table)(0, 1), 0.5);
  Remarks remarks;
  Metric{"gower"}.fitted(table).check_pairs(table, remarks);
  EXPECT_THAT(remarks.warnings, testing::ElementsAre(testing::HasSubstr("rows 1 and 2")));
  EXPECT_THAT([&] { Metric{"euclidean"}.fitted(table).check_pairs(table, remarks); }, refuses_with("rows 1 and 2"));
}

TEST(Distances, AConstantRowIsUncorrelatedAndReported) {
  const Table table = Table::numeric({2, 3, {1, 2, 4, 0.1, 0.1, 0.1}});
  EXPECT_NEAR(measure({"pearson"}, table)(0, 1), 1, 1e-15);
  Remarks remarks;
  Metric{"pearson"}.fitted(table).check_pairs(table, remarks);
  EXPECT_THAT(remarks.warnings, testing::ElementsAre(testing::HasSubstr("row 2")));
}

TEST(Distances, PotentialsWarnOfAVariableWithoutWidth) {
  const Table table = random_table(5, {interval, set, numeric}, 0);
  Remarks remarks;
  Metric{"de-carvalho-3"}.fitted(table).check_pairs(table, remarks);
  EXPECT_THAT(remarks.warnings, testing::ElementsAre(testing::HasSubstr("'v2' have no width")));
}

TEST(Distances, RefuseWhatTheyCannotMeasure) {
  const Table mixed = random_table(5, {numeric, histogram}, 0);
  EXPECT_THAT([&] { measure({"pearson"}, mixed); }, refuses_with("histogram column 'v1'"));
  EXPECT_THAT([&] { measure({"de-carvalho-3"}, mixed); }, refuses_with("histogram column 'v1'"));
  EXPECT_THAT([&] { measure({"gower", 0.6}, mixed); }, refuses_with("--gamma"));
  EXPECT_THAT([&] { measure({}, Table::numeric({2, 1, {0, 1e200}})); }, refuses_with("overflows"));
  EXPECT_THAT([&] { measure({}, Table::numeric({2, 1, {0, HUGE_VAL}})); }, refuses_with("infinite in row 2"));
}

TEST(Distances, ATaxonomyWidensTheJoinOfDistantCategories) {
  Table table{.columns = {Column::categorical("kind", std::vector<std::string>{"cat", "dog", "oak", "elm", "fir"})}};
  table.columns[0].taxonomy = {{"animal", "tree", "all"}, {5, 5, 6, 6, 6, 7, 7, -1}};
  const Matrix<double> square = measure({"ichino-yaguchi", 0, 1}, table);
  EXPECT_EQ(square(0, 1), 2);
  EXPECT_EQ(square(2, 3), 2);
  EXPECT_EQ(square(0, 2), 5);
  table.columns[0].taxonomy.parents[6] = 6;
  EXPECT_THAT([&] { measure({"ichino-yaguchi"}, table); }, refuses_with("not a tree"));
}

/// The unit cells of a box on (set, interval, set) that obey the rules of the test below.
double count_cells(const std::vector<bool>& first, double lower, double upper, const std::vector<bool>& third) {
  double cells = 0;
  for (int x = 0; x < 4; ++x) {
    for (int y = static_cast<int>(lower); y < upper && first[x]; ++y) {
      const bool breaks_logical = x == 0 && y >= 2;
      const bool third_is_off = x == 1 || y >= 3;
      cells += breaks_logical ? 0 : third_is_off ? 1 : static_cast<double>(std::ranges::count(third, true));
    }
  }
  return cells;
}

TEST(Distances, RulesLeaveOnlyTheCellsThatObeyThem) {
  Table table = random_table(20, {set, interval, set}, 0);
  table.columns[2].sets[3].clear();
  table.rules = {
      {{"v0", {"a"}}, {"v1", {}, -1e308, 2}}, {{"v0", {"b"}}, {"v2"}, true}, {{"v1", {}, 3, 1e308}, {"v2"}, true}};
  const Column& bounds = table.columns[1];
  const auto potential = [&](Index i, Index j, bool join) {
    const auto combine = [&](const Column& column) {
      std::vector<bool> levels;
      for (int l = 0; l < 4; ++l) {
        levels.push_back(Pair::weight(column, i, l) + Pair::weight(column, j, l) > (join ? 0 : 1));
      }
      return levels;
    };
    const std::pair<double, double> lower = std::minmax({bounds.values[i], bounds.values[j]});
    const std::pair<double, double> upper = std::minmax({bounds.upper[i], bounds.upper[j]});
    return count_cells(combine(table.columns[0]), join ? lower.first : lower.second, join ? upper.second : upper.first,
                       combine(table.columns[2]));
  };
  const Matrix<double> wanted = tabulate(20, 20, [&](Index i, Index j) {
    const double meet = potential(i, j, false);
    return potential(i, j, true) - meet + (0.25 * ((2 * meet) - potential(i, i, true) - potential(j, j, true)));
  });
  EXPECT_TRUE(are_close(measure({"de-carvalho-3", 0.25}, table), wanted));
  const double domain =
      count_cells(std::vector(4, true), 0, Metric().fitted(table).variables[1].range, std::vector(4, true));
  EXPECT_TRUE(are_close(measure({"de-carvalho-4", 0.25}, table),
                        tabulate(20, 20, [&](Index i, Index j) { return wanted(i, j) / domain; })));
}

TEST(Distances, NumbersAndCategoriesWithMissingValuesMatchTheirDefinitions) {
  for (const double missing : {0.0, 0.2}) {
    expect_definition({"gower"}, random_table(37, {numeric, categorical, ordinal, categorical}, missing), naive_sum);
  }
  for (const char* name : {"euclidean", "manhattan", "hausdorff-range"}) {
    expect_definition({name}, random_table(37, {numeric, numeric, ordinal}, 0.2), naive_sum);
  }
}

TEST(Distances, CorrelationsOfManyFeaturesMatchTheirDefinitions) {
  for (const char* name : {"pearson", "spearman", "cosine"}) {
    expect_definition({name}, random_table(43, std::vector(100, numeric), 0), naive_angle);
    expect_definition({name}, random_table(14, std::vector(70, numeric), 0.05), naive_angle);
  }
}

TEST(Distances, NearlyEqualProfilesOfManyFeaturesKeepTheirDigits) {
  Matrix<double> rows = tabulate(2, 200, [](Index, Index j) { return std::sin(static_cast<double>(j)); });
  rows(1, 7) += 1e-6;
  const double small = measure({"cosine"}, Table::numeric(rows))(0, 1);
  rows(1, 7) += 9e-6;
  EXPECT_NEAR(measure({"cosine"}, Table::numeric(rows))(0, 1) / small, 100, 1e-3);
}

TEST(Distances, TheBoundedSearchFindsTheFirstOfTheNearest) {
  const std::vector<Index> targets = Random(1).sample(420, 300);
  const auto expect_same = [&](const Metric& wanted, const Table& table) {
    const Metric metric = wanted.fitted(table);
    test::on_every_instruction_set([&] {
      EXPECT_EQ(nearest_targets(metric, {table}, {table, targets}),
                Distances(metric, {table}, {table, targets}).nearest())
          << metric.name;
    });
  };
  for (const double missing : {0.0, 0.1}) {
    Random random(2);
    const Table numbers = Table::numeric(tabulate(
        420, 5, [&](Index, Index j) { return j > 0 && random.chance(missing) ? kBlank : std::exp(random.normal()); }));
    for (const char* name : {"gower", "manhattan"}) {
      expect_same({name}, numbers);
      expect_same({name}, random_table(420, std::vector(6, numeric), missing));
    }
    expect_same({"gower"}, random_table(420, {numeric, categorical, ordinal, categorical, numeric, numeric}, missing));
  }
}

}  // namespace
}  // namespace coterie
