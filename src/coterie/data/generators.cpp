#include "coterie/data/generators.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"

namespace coterie {
namespace {

using Point = std::vector<double>;

/// The law of a set: the size of each class, and how to draw a class's i-th point.
struct Law {
  std::vector<Index> sizes;
  std::function<Point(int group, Index i, Random& random)> draw;
};

enum class Intervals : std::uint8_t {
  none,
  two_draws,     ///< From the smaller of two independent draws to the larger.
  random_width,  ///< Around one draw, with a width uniform in [0, 1].
};

struct Generator {
  std::string_view name;
  Index rows;
  Law (*law)(Index rows, const GenerateOptions& options);
  Intervals intervals = Intervals::none;
  bool adjustable = false;
};

std::vector<Index> equal_sizes(Index rows, int groups) {
  std::vector<Index> sizes(groups, rows / groups);
  for (Index extra = 0; extra < rows % groups; ++extra) ++sizes[extra];
  return sizes;
}

/// These shares of the rows, with halves rounded to even, and then the rest.
std::vector<Index> shares_and_rest(Index rows, std::initializer_list<double> shares) {
  std::vector<Index> sizes;
  Index rest = rows;
  for (const double share : shares) {
    sizes.push_back(std::min<Index>(rest, std::lrint(share * static_cast<double>(rows))));
    rest -= sizes.back();
  }
  sizes.push_back(rest);
  return sizes;
}

Point blurred(Point point, double deviation, Random& random) {
  for (double& x : point) x += deviation * random.normal();
  return point;
}

Point on_circle(double radius, Random& random) {
  const double angle = random.uniform(0, 2 * std::numbers::pi);
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

Point with_ten_noise_features(Point point, Random& random) {
  for (int j = 0; j < 10; ++j) point.push_back(random.uniform(0, 4));
  return point;
}

Law doughnut(Index rows, double core, double ring) {
  return {equal_sizes(rows, 2), [=](int group, Index, Random& random) {
            const Point point =
                group == 0 ? blurred({0, 0}, core, random) : blurred(on_circle(5, random), ring, random);
            return with_ten_noise_features(point, random);
          }};
}

/// The centres and spreads are those measured on the sample that circulates with the paper, rounded.
Law four_gauss(Index rows, const GenerateOptions&) {
  return {equal_sizes(rows, 4), [](int group, Index, Random& random) {
            static const std::array<Point, 4> centres{{{0, 0}, {4, 4}, {-2, 5}, {4, -3.5}}};
            constexpr std::array kSpreads{0.3, 1.15, 1.15, 1.0};
            return with_ten_noise_features(blurred(centres.at(group), kSpreads.at(group), random), random);
          }};
}

/// Wieland's benchmark. More rows than its 194 lie closer together on the same curves.
Law two_spirals(Index rows, const GenerateOptions&) {
  const double step = 96.0 / static_cast<double>(std::max<Index>(1, (rows - 1) / 2));
  return {equal_sizes(rows, 2), [=](int group, Index i, Random&) {
            const double angle = i * step * std::numbers::pi / 16;
            const double radius = (group == 0 ? 6.5 : -6.5) * (104 - (i * step)) / 104;
            return Point{radius * std::sin(angle), radius * std::cos(angle)};
          }};
}

Law elongated(Index rows, const GenerateOptions&) {
  return {equal_sizes(rows, 3), [](int group, Index, Random& random) {
            constexpr double kCorrelation = -0.9;
            const double x = random.normal();
            const double y = (kCorrelation * x) + (std::sqrt(1 - (kCorrelation * kCorrelation)) * random.normal());
            return Point{(1.5 * group) + x, (7.0 * group) + y};
          }};
}

Law five_gauss(Index rows, const GenerateOptions&) {
  return {equal_sizes(rows, 5), [](int group, Index, Random& random) {
            static const std::array<Point, 5> means{{{5, 5, 5}, {-3, 3, -3}, {3, -3, 3}, {0, 0, 0}, {-5, -5, -5}}};
            // A shared term of variance 0.9 and an own one of 0.1 give variances of 1 and covariances of 0.9.
            Point point = blurred(means.at(group), std::sqrt(0.1), random);
            const double shared = std::sqrt(0.9) * random.normal();
            for (double& x : point) x += shared;
            return point;
          }};
}

Law cuboids(Index rows, const GenerateOptions&) {
  return {shares_and_rest(rows, {2.0 / 7, 2.0 / 7, 2.0 / 7}), [](int group, Index, Random& random) {
            static const std::array<Point, 4> from{{{0, 0.75, 0.75}, {0.75, 0, 0}, {0, 0, 0}, {0.4, 0.4, 0.4}}};
            static const std::array<Point, 4> to{{{1, 1, 1}, {1, 0.25, 1}, {0.25, 1, 0.25}, {0.6, 0.6, 0.6}}};
            Point point(3);
            for (int j = 0; j < 3; ++j) point[j] = random.uniform(from.at(group)[j], to.at(group)[j]);
            return point;
          }};
}

Law smiley(Index rows, const GenerateOptions&) {
  return {shares_and_rest(rows, {1.0 / 6, 1.0 / 6, 1.0 / 4}), [](int group, Index, Random& random) {
            if (group < 2) return blurred({group == 0 ? -0.8 : 0.8, 1}, 0.1, random);
            if (group == 2) {
              const double y = random.uniform(0, 0.75);
              return Point{random.uniform(-0.2, 0.2) * (1 - y), y};
            }
            const double x = random.uniform(-1, 1);
            return Point{x, (x * x) - 1 + (0.05 * random.normal())};
          }};
}

Law blobs(Index rows, const GenerateOptions& options) {
  Random stream = Random(options.seed).branch("centres");
  std::vector<Point> centres(options.clusters.value_or(3), Point(options.features.value_or(2)));
  for (Point& centre : centres) std::generate(centre.begin(), centre.end(), [&] { return stream.uniform(-10, 10); });
  return {equal_sizes(rows, static_cast<int>(centres.size())),
          [=, spread = options.spread.value_or(1)](int group, Index, Random& random) {
            return blurred(centres[group], spread, random);
          }};
}

Law rings(Index rows, const GenerateOptions& options) {
  const int features = options.features.value_or(2);
  if (features < 2) throw InputError("invalid_value", message("rings need at least 2 features, not {}", features));
  return {equal_sizes(rows, options.clusters.value_or(3)),
          [=, spread = options.spread.value_or(0.1)](int group, Index, Random& random) {
            Point point = on_circle(group + 1, random);
            point.resize(features);
            return blurred(std::move(point), spread, random);
          }};
}

constexpr auto kGenerators = std::to_array<Generator>({
    {"easy-doughnut", 100, [](Index rows, const GenerateOptions&) { return doughnut(rows, 0.3, 0.6); }},
    {"difficult-doughnut", 100, [](Index rows, const GenerateOptions&) { return doughnut(rows, 0.55, 1.4); }},
    {"four-gauss", 100, four_gauss},
    {"two-spirals", 194, two_spirals},
    {"elongated", 120, elongated, Intervals::two_draws},
    {"five-gauss", 120, five_gauss, Intervals::two_draws},
    {"cuboids", 120, cuboids, Intervals::random_width},
    {"smiley", 120, smiley, Intervals::random_width},
    {"blobs", 1000, blobs, Intervals::none, true},
    {"rings", 1000, rings, Intervals::none, true},
});

void check(const Generator& generator, const GenerateOptions& options, Index rows) {
  if (!generator.adjustable && (options.features || options.clusters || options.spread)) {
    throw InputError("option_without_effect",
                     message("'{}' is fixed by its paper; only blobs and rings take {}, {} and {}", generator.name,
                             option("features"), option("clusters"), option("spread")));
  }
  if (rows < 1 || options.features.value_or(1) < 1)
    throw InputError("invalid_value", "a table needs at least one row and one feature");
  if (options.clusters && (*options.clusters < 1 || *options.clusters > rows)) {
    throw InputError("invalid_value", message("cannot draw {} clusters in {} rows", *options.clusters, rows));
  }
  if (!(options.spread.value_or(0) >= 0))
    throw InputError("invalid_value", message("{} cannot be {}", option("spread"), *options.spread));
  if (rows > memory_budget() / 8 / (options.features.value_or(12) + 1)) {
    throw InputError("memory_budget", message("{} such rows do not fit in memory", rows));
  }
}

}  // namespace

Table generate(std::string_view name, const GenerateOptions& options) {
  const Generator& generator = named(kGenerators, name, "data set");
  const Index rows = options.rows.value_or(generator.rows);
  check(generator, options, rows);
  const Law law = generator.law(rows, options);
  Random random = Random(options.seed).branch(name);
  std::vector<std::vector<double>> lower;
  std::vector<std::vector<double>> upper;
  std::vector<double> classes;
  Table table{.truth = Column{.name = "class", .type = ColumnType::categorical}};
  for (int group = 0; group < std::ssize(law.sizes); ++group) {
    table.truth->levels.push_back(std::to_string(group + 1));
    for (Index i = 0; i < law.sizes[group]; ++i) {
      const Point point = law.draw(group, i, random);
      const Point other = generator.intervals == Intervals::two_draws ? law.draw(group, i, random) : point;
      lower.resize(point.size());
      upper.resize(point.size());
      for (std::size_t j = 0; j < point.size(); ++j) {
        const double margin = generator.intervals == Intervals::random_width ? random.uniform() / 2 : 0;
        lower[j].push_back(std::min(point[j], other[j]) - margin);
        if (generator.intervals != Intervals::none) upper[j].push_back(std::max(point[j], other[j]) + margin);
      }
      classes.push_back(group);
    }
  }
  table.truth->values = std::move(classes);
  const ColumnType type = generator.intervals == Intervals::none ? ColumnType::numeric : ColumnType::interval;
  for (std::size_t j = 0; j < lower.size(); ++j) {
    table.columns.push_back({format_text("x{}", j + 1), type, std::move(lower[j]), std::move(upper[j])});
  }
  return table;
}

std::vector<std::string> generator_names() { return names_of(kGenerators); }

}  // namespace coterie
