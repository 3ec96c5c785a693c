#include "coterie/report/projection.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/random.h"
#include "coterie/base/text.h"
#include "coterie/cluster/neighbours.h"
#include "coterie/ensemble/coassociation.h"
#include "coterie/ensemble/member.h"
#include "coterie/explain/profiles.h"
#include "coterie/kernels/panels.h"
#include "coterie/methods/feature_summary.h"
#include "coterie/numeric/leading.h"
#include "coterie/pipeline/shown_features.h"
#include "coterie/report/graph_layout.h"
#include "coterie/report/ordered_consensus.h"
#include "coterie/report/words.h"
#include "coterie/transform/chain.h"
#include "coterie/transform/features.h"

namespace coterie {
namespace {

constexpr Index kMaxPoints = 3000;
constexpr Index kMaxRectangles = 600;
constexpr Index kMaxPairwiseObjects = 800;
constexpr Index kMaxCells = 3'000'000;
constexpr LeadingOptions kForTheEye{.tolerance = 1e-4, .max_products = 60};

bool is_interval(const Column& column) { return column.type == ColumnType::interval; }

bool is_plain(const Column& column) { return column.type == ColumnType::numeric || is_interval(column); }

double half_width(const Column& column, Index row) {
  return is_interval(column) && !column.is_missing(row) ? (column.upper[row] - column.values[row]) / 2 : 0;
}

bool members_compress_tails(const Ensemble& ensemble) {
  const auto compressing = std::ranges::count_if(ensemble, [](const Labeling& labeling) {
    const auto& member = labeling.member();
    return member && std::ranges::any_of(member->lens.log_rates, [](float rate) { return rate > 0; });
  });
  return 2 * compressing > ensemble.size();
}

/// Gives the numbers with a long upper tail the logarithm that members give them. Returns whether there were any.
bool compress_tails(Table& sample) {
  const Objects objects(sample, Encoding::fit(sample, Scale::standard));
  Tiles filled = objects.features.select(iota(sample.rows()));
  for (Index f = 0; f < filled.features(); ++f) {
    for (const Index i : objects.incomplete) filled(i, f) = std::isnan(filled(i, f)) ? 0 : filled(i, f);
  }
  bool any = false;
  for (const FeatureSummary& feature : FeatureSummaries(objects, filled).features) {
    Column& column = sample.columns[feature.column];
    if (feature.log_rate == 0 || column.type != ColumnType::numeric) continue;
    const double knee = 1 / (feature.log_rate * feature.unit);
    const double shift = knee - ((feature.log_origin - feature.zero) / feature.unit);
    std::vector<double> values(column.size());
    for (Index i = 0; i < column.size(); ++i) values[i] = std::log10(std::max(column.values[i] + shift, knee));
    column.values = std::move(values);
    column.name =
        format_text("log10({} {} {})", column.name, shift < 0 ? "−" : "+", to_step(std::abs(shift), knee / 10));
    any = true;
  }
  return any;
}

/// One column is spread out at random along the other axis.
void as_they_are(Projection& map, const Table& sample, bool logged) {
  Random random(0);
  for (Index axis = 0; axis < 2; ++axis) {
    const Column* column = axis < std::ssize(sample.columns) ? &sample.columns[axis] : nullptr;
    if (column != nullptr) map.axes.at(axis) = logged ? format_text("log2(1 + {})", column->name) : column->name;
    for (Index i = 0; i < sample.rows(); ++i) {
      map.centres(i, axis) = column != nullptr ? cell_number(*column, i) : random.uniform();
      if (!map.reaches.empty()) map.reaches(i, axis) = column != nullptr ? half_width(*column, i) : 0.004;
    }
  }
  map.same_units = false;
  map.method = sample.columns.size() == 2 ? "The two features" : "The one feature, spread out vertically at random";
}

/// An eigenvector's sign is arbitrary, so the largest entry is made positive.
void fix_signs(Matrix<double>& vectors) {
  for (Index axis = 0; axis < vectors.columns(); ++axis) {
    double largest = 0;
    for (Index i = 0; i < vectors.rows(); ++i) {
      if (std::abs(vectors(i, axis)) > std::abs(largest)) largest = vectors(i, axis);
    }
    for (Index i = 0; i < vectors.rows() && largest < 0; ++i) vectors(i, axis) *= -1;
  }
}

/// The leading directions of centred points, each with its share of the variance.
Eigenpairs principal_axes(const Panel<double>& points) {
  double total = 0;
  for (Index i = 0; i < points.rows(); ++i) {
    total = std::inner_product(points.row(i), points.row(i) + points.columns(), points.row(i), total);
  }
  if (total == 0) return {};
  const auto times = [&](const Panel<double>& x, Panel<double>& product) {
    Panel<double> scores(points.rows(), x.columns());
    kernels::multiply_panels(points, x, scores);
    kernels::cross_panels(points, scores, product);
    kernels::combine_panels(1 / total, product, 0, x, 0, x);
  };
  Eigenpairs axes = leading_eigenpairs({points.columns(), times, 0, 1}, 2, kForTheEye);
  fix_signs(axes.vectors);
  return axes;
}

/// The share of the neighbours that are in their object's cluster.
double share_in_own_cluster(const Matrix<Label>& neighbours, const Projection& map, const Partition& partition) {
  double alike = 0;
  for (Index i = 0; i < neighbours.rows(); ++i) {
    for (const Label j : neighbours.row(i)) alike += partition[map.objects[i]] == partition[map.objects[j]] ? 1 : 0;
  }
  return alike / static_cast<double>(neighbours.values().size());
}

template <class Points>
Matrix<Label> neighbours_among(const Points& points) {
  constexpr Index kNeighbours = 11;  // The first is the object itself.
  Tiles tiles(points.rows(), points.columns());
  for (Index i = 0; i < points.rows(); ++i) {
    for (Index f = 0; f < points.columns(); ++f) tiles(i, f) = static_cast<float>(points(i, f));
  }
  return nearest_points(tiles, tiles, kNeighbours).points;
}

/// Two components are a blur if they mix clusters that the objects' neighbourhoods keep apart.
void lay_out_graph_if_blurred(Projection& map, const Panel<double>& points, const Partition& partition) {
  constexpr Index kMinFeatures = 10;
  constexpr Index kMinObjects = 100;
  constexpr double kMaxLoss = 0.08;
  if (points.columns() < kMinFeatures || points.rows() < kMinObjects || !map.reaches.empty()) return;
  const Matrix<Label> neighbours = neighbours_among(points);
  const double on_map = share_in_own_cluster(neighbours_among(map.centres), map, partition);
  if (share_in_own_cluster(neighbours, map, partition) - on_map < kMaxLoss) return;
  map.centres = graph_layout(neighbours, map.centres);
  map.axes = {};
  map.is_graph = true;
  map.method = "A layout of the graph of nearest neighbours, since two principal components would blur the clusters";
}

/// Intervals count by their midpoints, and a rectangle bounds the projection of an object's box: the centres method of
/// Cazes, Chouakria, Diday and Schektman (1997).
void by_components(Projection& map, const Table& sample, const Partition& partition, Scale scale) {
  Table middles = sample;
  for (Column& column : middles.columns) {
    if (!is_interval(column)) continue;
    std::vector<double> values(column.size());
    for (Index i = 0; i < column.size(); ++i) values[i] = cell_number(column, i);
    column = {.name = column.name, .values = std::move(values)};
  }
  const Encoding encoding = Encoding::fit(middles, scale);
  const Tiles features = encoding.encode(middles);
  Panel<double> points(sample.rows(), features.features());
  for (Index i = 0; i < points.rows(); ++i) {
    for (Index f = 0; f < points.columns(); ++f) points(i, f) = std::isnan(features(i, f)) ? 0 : features(i, f);
  }
  const Eigenpairs axes = principal_axes(points);
  for (Index axis = 0; axis < std::ssize(axes.values); ++axis) {
    map.axes.at(axis) =
        format_text("Principal component {} ({} of the variance)", axis + 1, percent(std::max(0.0, axes.values[axis])));
    for (Index i = 0; i < points.rows(); ++i) {
      for (Index f = 0; f < points.columns(); ++f) map.centres(i, axis) += points(i, f) * axes.vectors(f, axis);
      for (std::size_t j = 0; j < sample.columns.size() && !map.reaches.empty(); ++j) {
        if (!is_interval(sample.columns[j])) continue;
        const Encoding::Variable& variable = encoding.variables[j];
        map.reaches(i, axis) +=
            half_width(sample.columns[j], i) * variable.factor * std::abs(axes.vectors(variable.first_feature, axis));
      }
    }
  }
  map.method = format_text("The first two principal components of the {}features{}",
                           scale == Scale::none    ? "unscaled "
                           : scale == Scale::range ? "range-scaled "
                                                   : "standardised ",
                           map.reaches.empty() ? "" : ", with intervals at their midpoints");
  lay_out_graph_if_blurred(map, points, partition);
}

/// Classical scaling (Torgerson 1952) of squared distances.
void by_scaling(Projection& map, const Matrix<double>& squares) {
  const Index n = squares.rows();
  std::vector<double> means(n);
  for (Index i = 0; i < n; ++i) means[i] = std::reduce(squares.row(i).begin(), squares.row(i).end()) / n;
  const double grand = std::reduce(means.begin(), means.end()) / n;
  map.axes = {"Principal coordinate 1", "Principal coordinate 2"};
  if (grand == 0) return;
  // Divided by the trace, n grand / 2.
  Panel<double> products(n, n);
  double norm = 0;
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j) {
      products(i, j) = (means[i] + means[j] - grand - squares(i, j)) / (n * grand);
      norm += products(i, j) * products(i, j);
    }
  }
  Eigenpairs axes = leading_eigenpairs(as_operator(products, -std::sqrt(norm), std::sqrt(norm)), 2, {1e-4, 200});
  fix_signs(axes.vectors);
  for (Index axis = 0; axis < std::ssize(axes.values); ++axis) {
    const double length = std::sqrt(std::max(0.0, axes.values[axis]) * n * grand / 2);
    for (Index i = 0; i < n; ++i) map.centres(i, axis) = length * axes.vectors(i, axis);
  }
}

/// Several matrices count alike.
Matrix<double> summed_squares(const std::vector<NamedMatrix>& matrices, const std::vector<Index>& objects) {
  Matrix<double> sum(std::ssize(objects), std::ssize(objects));
  for (const NamedMatrix& matrix : matrices) {
    const Matrix<double> part = submatrix(*matrix.square, objects);
    const std::span<const double> values = part.values();
    const double mean = std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / std::ssize(values);
    const double unit = matrices.size() == 1 || mean == 0 ? 1 : mean;
    for (std::size_t i = 0; i < values.size(); ++i) sum.values()[i] += values[i] * values[i] / unit;
  }
  return sum;
}

Projection from_pairs(const Result& result, const Table& table) {
  Projection map{.objects = sample_by_cluster(result.partition, kMaxPairwiseObjects)};
  map.centres = Matrix<double>(std::ssize(map.objects), 2);
  if (table.dissimilarities.empty()) {
    // 1 - C is a squared distance already.
    Matrix<double> squares = Coassociation(result.ensemble.select(map.objects)).dense();
    for (double& share : squares.values()) share = 1 - share;
    by_scaling(map, squares);
    map.method = "Classical scaling of the members' disagreement, so objects that they never part coincide";
  } else {
    by_scaling(map, summed_squares(table.dissimilarities, map.objects));
    map.method = "Classical scaling of the dissimilarities";
  }
  return map;
}

}  // namespace

Projection project(const Result& result, const Table& table) {
  if (table.features() == 0) return from_pairs(result, table);
  const Recipe& recipe = result.recipe;
  Chain chain = *chain_for(result, table);
  for (ChainBranch& branch : chain.branches) branch.remove<Centring>();  // The axes should keep their features' values.
  const bool is_reduced = chain.find<Components>() != nullptr;
  const bool has_intervals = std::any_of(table.columns.begin(), table.columns.end(), is_interval);
  const Index max_objects = std::clamp<Index>(kMaxCells / chain.apply(table.select({})).features(), 200,
                                              has_intervals ? kMaxRectangles : kMaxPoints);
  Projection map{.objects = sample_by_cluster(result.partition, max_objects)};
  Table sample = chain.apply(table.select(map.objects));
  const bool is_compressed = members_compress_tails(result.ensemble) && compress_tails(sample);
  map.centres = Matrix<double>(sample.rows(), 2);
  if (has_intervals) map.reaches = Matrix<double>(sample.rows(), 2);
  if (sample.features() <= (is_reduced ? 1 : 2) &&
      std::all_of(sample.columns.begin(), sample.columns.end(), is_plain)) {
    as_they_are(map, sample, recipe.log == true && !is_reduced);
  } else {
    by_components(map, sample, result.partition,
                  is_reduced || (recipe.scale == "none" && !recipe.view_steps && !is_compressed) ? Scale::none
                  : recipe.scale == "range"                                                      ? Scale::range
                                                                                                 : Scale::standard);
  }
  if (is_compressed) map.method += ", after the logarithm that most clusterings gave to long tails";
  return map;
}

}  // namespace coterie
