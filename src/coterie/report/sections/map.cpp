// The objects in two dimensions, coloured by cluster and shaded by confidence.

#include <algorithm>
#include <bit>
#include <cmath>

#include "coterie/base/random.h"
#include "coterie/base/text.h"
#include "coterie/report/numbering.h"
#include "coterie/report/projection.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"

namespace coterie {
namespace {

constexpr Index kMaxHinted = 1000;

/// More rectangles than this would hide one another.
constexpr Index kMaxRectangles = 30;

/// Full at a confidence of 1, and palest from 0.5 down.
Paint point_paint(Colour colour, double confidence) {
  return {mixed(Colour::paper, colour, std::clamp((2 * confidence) - 1, 0.0, 1.0)), colour, 0.7, 0.9};
}

Paint rectangle_paint(Colour colour, double confidence) {
  const double strength = std::clamp((2 * confidence) - 1, 0.0, 1.0);
  return {colour, mixed(Colour::paper, colour, 0.65 + (0.35 * strength)), 1.1, 0.13 * strength};
}

Box area_of(const Plot& plot, const Projection& map, Index i) {
  const Point corner = plot.at(map.centres(i, 0) - map.reaches(i, 0), map.centres(i, 1) + map.reaches(i, 1));
  const Point centre = plot.at(map.centres(i, 0), map.centres(i, 1));
  // A point among intervals stays visible.
  const double across = std::max(1.5, centre.x - corner.x);
  const double down = std::max(1.5, centre.y - corner.y);
  return {centre.x - across, centre.y - down, 2 * across, 2 * down};
}

/// Takes the objects' rectangles from the map, and appends each cluster's mean rectangle after the objects.
void average_rectangles(Projection& map, const Partition& partition) {
  const Index n = std::ssize(map.objects);
  Matrix<double> centres(n + partition.k(), 2);
  Matrix<double> reaches(n + partition.k(), 2);
  std::ranges::copy(map.centres.values(), centres.values().begin());
  std::vector<double> counts(partition.k());
  for (Index i = 0; i < n; ++i) {
    if (std::isnan(map.centres(i, 0) + map.centres(i, 1))) continue;
    const Label c = partition[map.objects[i]];
    ++counts[c];
    for (Index axis = 0; axis < 2; ++axis) {
      centres(n + c, axis) += (map.centres(i, axis) - centres(n + c, axis)) / counts[c];
      reaches(n + c, axis) += (map.reaches(i, axis) - reaches(n + c, axis)) / counts[c];
    }
  }
  for (Label c = 0; c < partition.k(); ++c) {
    if (counts[c] == 0) std::ranges::fill(centres.row(n + c), std::nan(""));
  }
  map.centres = std::move(centres);
  map.reaches = std::move(reaches);
}

/// Fits the frame's height to the points where both axes have one unit, and widens an axis to keep that so.
Plot lay_out(Svg& svg, Box& frame, const Projection& map) {
  std::array<Extent, 2> extents;
  for (Index axis = 0; axis < 2; ++axis) {
    for (Index i = 0; i < map.centres.rows(); ++i) {
      const double reach = map.reaches.empty() ? 0 : map.reaches(i, axis);
      for (const double sign : {-1, 1}) extents.at(axis).include(map.centres(i, axis) + (sign * reach));
    }
    extents.at(axis) = extents.at(axis).padded(0.05);
  }
  auto& [x, y] = extents;
  if (map.same_units) {
    frame.height = std::clamp(frame.width * y.size() / x.size(), 260.0, map.is_graph ? 560.0 : 440.0);
    const double unit = std::max(x.size() / frame.width, y.size() / frame.height);
    x = x.padded(((unit * frame.width / x.size()) - 1) / 2);
    y = y.padded(((unit * frame.height / y.size()) - 1) / 2);
  }
  return {svg,
          frame,
          {.extent = x, .title = map.axes[0], .ticks = !map.is_graph},
          {.extent = y, .title = map.axes[1], .ticks = !map.axes[1].empty()}};
}

/// Each cluster's number goes on the object nearest to its medians, which lies in the cluster whatever its shape.
void number_clusters(Svg& svg, std::vector<std::vector<Point>> clusters) {
  const bool are_many = clusters.size() > 30;
  for (Label c = 0; c < std::min<Index>(std::ssize(clusters), 99); ++c) {
    std::vector<Point>& points = clusters[c];
    if (points.size() < (are_many ? 8 : 15)) continue;
    const auto median = [&](double Point::* axis) {
      std::ranges::sort(points, {}, axis);
      return points[points.size() / 2].*axis;
    };
    const Point middle{median(&Point::x), median(&Point::y)};
    const auto distance = [&](Point point) { return std::hypot(point.x - middle.x, point.y - middle.y); };
    const Point at =
        *std::min_element(points.begin(), points.end(), [&](Point a, Point b) { return distance(a) < distance(b); });
    svg.marker(at, are_many ? 6.5 : 8.5, 0, {Colour::paper, cluster_colour(c), 1.5, 0.92});
    svg.label(at, std::to_string(page_number(c)),
              {.anchor = Anchor::middle, .size = are_many ? 8 : 10.5, .bold = true});
  }
}

}  // namespace

void add_map(Page& page, const Findings& findings) {
  const Result& result = findings.result;
  Projection map = project(result, findings.clustered);
  const Index n = std::ssize(map.objects);
  const bool is_averaged = !map.reaches.empty() && n > kMaxRectangles;
  const bool has_hints = findings.with_rows && n <= kMaxHinted;
  const bool as_points = map.reaches.empty() || is_averaged;
  if (is_averaged) average_rectangles(map, result.partition);
  Svg svg;
  Box frame = map.is_graph ? Box{4, 8, 562, 380} : Box{64, 8, 502, 380};
  const Plot plot = lay_out(svg, frame, map);

  // The points are scrambled by their places, so that no cluster covers another and their order tells no row's number.
  std::vector<Index> order = iota(n);
  std::ranges::sort(order, {}, [&](Index i) {
    return Random::mix(Random::mix(std::bit_cast<std::uint64_t>(map.centres(i, 0))) ^
                       std::bit_cast<std::uint64_t>(map.centres(i, 1)));
  });
  const auto unplaced =
      std::erase_if(order, [&](Index i) { return std::isnan(map.centres(i, 0) + map.centres(i, 1)); });
  for (const Index i : as_points ? std::vector<Index>() : order) {
    const Index object = map.objects[i];
    svg.rect(area_of(plot, map, i),
             rectangle_paint(cluster_colour(result.partition[object]), result.confidence[object]));
  }
  for (Label c = 0; is_averaged && c < result.partition.k(); ++c) {
    if (!std::isnan(map.centres(n + c, 0)))
      svg.rect(area_of(plot, map, n + c), {cluster_colour(c), cluster_colour(c), 1.4, 0.05});
  }
  std::vector<std::vector<Point>> clusters(result.partition.k());
  for (const Index i : order) {
    const Index object = map.objects[i];
    const Label c = result.partition[object];
    const double confidence = result.confidence[object];
    const Point at = clusters[c].emplace_back(plot.at(map.centres(i, 0), map.centres(i, 1)));
    const std::string hint = !has_hints
                                 ? ""
                                 : format_text("{}: cluster {}, confidence {:.2f}",
                                               shortened(findings.table.id(object), 60), page_number(c), confidence);

    svg.marker(at,
               !as_points || n > 1500 ? 2
               : n > 400              ? 2.8
                                      : 3.6,
               c, point_paint(cluster_colour(c), confidence), hint);
  }
  number_clusters(svg, std::move(clusters));

  Legend legend(svg, {frame.right() + 24, frame.y});
  legend.clusters(result.partition, true, findings.result.names);
  legend.heading("Confidence");
  legend.marker(0, point_paint(Colour::muted, 1), "1");
  legend.marker(0, point_paint(Colour::muted, 0.75), "0.75");
  legend.marker(0, point_paint(Colour::muted, 0.5), "0.5 or less");
  if (has_hints) legend.heading("Points hold IDs");
  std::string_view rectangles = as_points ? "" : " Each rectangle spans an object’s intervals.";
  if (is_averaged)
    rectangles = " Points are the objects’ midpoints, and each rectangle spans a cluster’s mean intervals.";
  page.heading("Map");
  page.figure("map", "The objects in two dimensions",
              format_text("{}.{} Paler objects are less certain, and ringed numbers name the larger clusters.{}{}{}",
                          map.method, rectangles,
                          map.is_graph ? " The layout saw no clusters. Only nearness has a meaning in it: the size of "
                                         "a gap or of a group has none."
                          : map.same_units ? " Clusters that overlap here may lie apart in other directions."
                                           : "",
                          findings.sample_note(n),
                          unplaced == 0 ? ""
                                        : format_text(" {} with a missing value cannot be placed.",
                                                      counted(static_cast<Index>(unplaced), "object"))),
              svg, std::max(frame.bottom() + 38, legend.bottom()));
}

}  // namespace coterie
