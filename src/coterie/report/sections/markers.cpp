// Each cluster's own markers, and their heat map.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/text.h"
#include "coterie/config/transforms.h"
#include "coterie/pipeline/shown_features.h"
#include "coterie/report/cohort_methods.h"
#include "coterie/report/numbering.h"
#include "coterie/report/sections/tracks.h"
#include "coterie/report/words.h"
#include "coterie/transform/features.h"

namespace coterie {
namespace {

constexpr Index kMinFeaturesToMark = 16;
constexpr Index kMinMarkerRows = 8;
constexpr Index kMaxMarkerRows = 48;
constexpr Index kMaxMarkersEach = 15;
constexpr Index kMaxObjectsToRank = 5000;
constexpr double kMinMarkerAuc = 0.65;
constexpr double kMarkerFont = 9;
constexpr double kMarkerRow = 11;

/// The clusters take turns to name their best marker that no other has named. They come out grouped by cluster.
std::vector<MarkerRow> top_markers(const Markers& markers, Index max_rows, double min_auc) {
  const Index k = std::min(std::ssize(markers.clusters), max_rows);
  std::vector<MarkerRow> rows;
  std::vector<bool> taken(markers.features.size());
  for (Index turn = 0; k > 0 && turn < std::min(kMaxMarkersEach, max_rows / k); ++turn) {
    for (Label c = 0; c < k; ++c) {
      const auto best = std::ranges::find_if(markers.clusters[c], [&](const Marker& m) { return !taken[m.column]; });
      if (best == markers.clusters[c].end() || best->auc < min_auc) continue;
      taken[best->column] = true;
      rows.push_back({c, &markers.features[best->column]});
    }
  }
  std::ranges::stable_sort(rows, {}, &MarkerRow::cluster);
  return rows;
}

/// Markers by objects: each value less its feature's mean and, if `standardised`, over its standard deviation.
Matrix<double> centred_markers(const std::vector<MarkerRow>& rows, const std::vector<Index>& objects,
                               bool standardised) {
  Table table;
  for (const MarkerRow& row : rows) table.columns.push_back(*row.feature);
  const Encoding moments = Encoding::fit(table, Scale::standard);
  Matrix<double> values(std::ssize(rows), std::ssize(objects));
  for (Index j = 0; j < values.rows(); ++j) {
    const Encoding::Variable& variable = moments.variables[j];
    for (Index i = 0; i < values.columns(); ++i)
      values(j, i) = (table.columns[j].values[objects[i]] - variable.means[0]) * (standardised ? variable.factor : 1);
  }
  return values;
}

/// A round number that about 1 value in 20 exceeds in size, so that a few extremes do not make the others pale.
double colour_limit(const Matrix<double>& values) {
  std::vector<double> sizes;
  for (const double x : values.values()) {
    if (std::abs(x) > 0) sizes.push_back(std::abs(x));
  }
  if (sizes.empty()) return 1;
  const auto high = sizes.begin() + (std::ssize(sizes) * 19 / 20);
  std::ranges::nth_element(sizes, high);
  const double step = std::pow(10, std::floor(std::log10(*high))) / 2;
  return step * std::round(*high / step);
}

/// White lines between the clusters, and each cluster's colour beside its markers.
void draw_marker_blocks(Svg& svg, const Box& matrix, const std::vector<MarkerRow>& rows,
                        const std::vector<Label>& labels) {
  const Paint border{.stroke = Colour::paper, .width = 2};
  for (Index i = 1; i < std::ssize(labels); ++i) {
    const double x = matrix.column(i, std::ssize(labels)).x;
    if (labels[i] != labels[i - 1]) svg.line({{x, matrix.y}, {x, matrix.bottom()}}, border);
  }
  for (Index first = 0, last = 0; first < std::ssize(rows); first = last) {
    while (last < std::ssize(rows) && rows[last].cluster == rows[first].cluster) ++last;
    const double top = matrix.row(first, std::ssize(rows)).y;
    svg.rect({matrix.right() + 3, top, 6, kMarkerRow * static_cast<double>(last - first)},
             {cluster_colour(rows[first].cluster)});
    if (first > 0) svg.line({{matrix.x, top}, {matrix.right() + 10, top}}, border);
  }
}

std::string marker_caption(const Findings& findings, const std::vector<MarkerRow>& rows, bool standardised) {
  std::vector<std::string> unmarked;
  for (Label c = 0; c < std::min<Index>(findings.partition().k(), kMaxMarkerRows); ++c) {
    if (std::ranges::count(rows, c, &MarkerRow::cluster) == 0) unmarked.push_back(std::to_string(page_number(c)));
  }
  std::vector<std::string> steps = corrections_in_brief(findings.result.recipe);
  steps.emplace_back(standardised ? "standardised" : "centred on each feature’s mean");
  return format_text(
      "For each cluster, the features that are most consistently higher in it than in the others, by the area under "
      "the "
      "ROC curve (AUC); the bar on the right says whose they are. Values are {}. Markers describe the clusters and do "
      "not "
      "test them.{}{}",
      listed(steps),
      unmarked.empty() ? ""
                       : format_text(" No further feature reaches an AUC of {} for cluster {}.", kMinMarkerAuc,
                                     listed(unmarked, "or")),
      findings.sample_note(std::ssize(findings.ordered.objects)));
}

bool are_mostly_zero(const std::vector<Column>& features, const std::vector<Index>& rows) {
  Index zeros = 0;
  for (const Column& feature : features) {
    for (const Index row : rows) {
      if (feature.values.size() == 0 || !(feature.values[row] >= 0)) return false;
      zeros += feature.values[row] == 0 ? 1 : 0;
    }
  }
  return 3 * zeros > std::ssize(features) * std::ssize(rows);
}

void add_feature_heat_map(Page& page, const Findings& findings, const std::vector<MarkerRow>& rows) {
  const Partition& partition = findings.partition();
  std::vector<Index> objects = findings.ordered.objects;
  std::ranges::stable_sort(objects, {}, [&](Index object) { return partition[object]; });
  std::vector<Label> labels(objects.size());
  std::ranges::transform(objects, labels.begin(), [&](Index object) { return partition[object]; });

  const Recipe& recipe = findings.result.recipe;
  const bool standardised = recipe.scale != "none" || recipe.view_steps;
  Matrix<double> values = centred_markers(rows, objects, standardised);
  const double limit = colour_limit(values);
  for (double& x : values.values()) x = 0.5 + (x / (2 * limit));

  std::vector<std::string> names(rows.size());
  std::ranges::transform(rows, names.begin(), [](const MarkerRow& row) { return row.feature->name; });
  const Box frame = heat_map_frame(findings, names, kMarkerFont);
  Svg svg;
  Legend legend(svg, {legend_left(frame), 2});
  legend.heading(standardised ? "Standard score" : recipe.log == true ? "log2 fold change" : "Centred value");
  legend.ramp(contrast_colour, format_text("≤ −{:g}", limit), format_text("≥ {:g}", limit));
  if (std::ranges::any_of(values.values(), [](double x) { return std::isnan(x); }))
    legend.swatch(Colour::rule, "missing");
  legend.clusters(partition, false, findings.result.names);
  const double top = draw_tracks(svg, legend, {frame.x, 2, frame.width, 14}, findings, objects) + 4;
  const Box matrix{frame.x, top, frame.width, kMarkerRow * static_cast<double>(rows.size())};
  svg.heat(matrix, values, contrast_colour, 400);
  draw_marker_blocks(svg, matrix, rows, labels);
  for (Index j = 0; j < values.rows(); ++j) {
    svg.label({matrix.x - 6, matrix.row(j, values.rows()).centre().y}, names[j],
              {.anchor = Anchor::end, .size = kMarkerFont, .room = matrix.x - 8});
  }
  page.figure("features", "Each cluster’s markers", marker_caption(findings, rows, standardised), svg,
              std::max(matrix.bottom(), legend.bottom()) + 4);
}

}  // namespace

bool add_markers(Page& page, const Findings& findings) {
  constexpr Index kMaxDotRows = 80;
  constexpr double kMinDotAuc = 0.55;  // Zeros tie, which draws the AUC of a rare gene or word towards one half.
  if (findings.table.features() < kMinFeaturesToMark) return false;
  const Partition& partition = findings.partition();
  const Markers markers =
      markers_of(findings.clustered, findings.result, sample_by_cluster(partition, kMaxObjectsToRank));
  const bool are_counts = findings.table.sparse || findings.result.recipe.normalize.value_or("none") != "none";
  if (are_counts && are_mostly_zero(markers.features, findings.ordered.objects)) {
    const Index max_rows = std::clamp<Index>(3 * Index{partition.k()}, kMaxMarkerRows, kMaxDotRows);
    const std::vector<MarkerRow> rows = top_markers(markers, max_rows, kMinDotAuc);
    if (!rows.empty()) add_dot_plot(page, findings, rows);
    return !rows.empty();
  }
  const std::vector<MarkerRow> rows = top_markers(markers, kMaxMarkerRows, kMinMarkerAuc);
  if (std::ssize(rows) >= kMinMarkerRows) add_feature_heat_map(page, findings, rows);
  return false;
}

}  // namespace coterie
