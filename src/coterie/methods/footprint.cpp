#include "coterie/methods/footprint.h"

#include <algorithm>

#include "coterie/base/parallel.h"

namespace coterie {
namespace {

/// A member's labels are whole numbers in several copies before they are packed, and its rows are listed.
constexpr double kJobBytesPerObject = 24;

}  // namespace

double feature_bytes(const Objects& objects) {
  return static_cast<double>(objects.features.lanes() * objects.features.features()) * sizeof(float);
}

double table_bytes(const Table& table) {
  constexpr Index kBytesPerList = 40;  // A vector, and what the allocator adds to its block.
  Index bytes = std::ssize(table.ids) * Index{sizeof(std::string)};
  const auto add = [&](const Column& column) {
    bytes += Index{sizeof(double)} * (column.values.size() + column.upper.size());
    for (const auto& set : column.sets) bytes += kBytesPerList + static_cast<Index>(set.size() * sizeof(Share));
    for (const auto& bins : column.histograms) bytes += kBytesPerList + static_cast<Index>(bins.size() * sizeof(Bin));
  };
  std::ranges::for_each(table.columns, add);
  std::ranges::for_each(table.annotations, add);
  if (table.truth) add(*table.truth);
  for (const NamedMatrix& matrix : table.dissimilarities)
    bytes += Index{sizeof(double)} * std::ssize(matrix.square->values());
  if (table.sparse) bytes += 8 * (table.sparse->matrix.entries() + table.rows());
  return static_cast<double>(bytes);
}

double labeling_bytes(double objects, double clusters) {
  constexpr double kOverhead = 700;
  // The members' numbers of clusters vary around the mean, and above 255 a label takes two bytes.
  return kOverhead + (12 * clusters) + (objects * (clusters > 200 ? 2 : 1));
}

double parameter_bytes(const Objects& objects, double features, double clusters) {
  constexpr double kDonors = 24;
  return features * sizeof(float) * (clusters + 2 + (objects.incomplete.empty() ? 0 : kDonors));
}

Footprint footprint_on_features(const Objects& objects, double members, double clusters_each) {
  const auto count = static_cast<double>(objects.size());
  const auto features = static_cast<double>(objects.features.features());
  return {.kept_bytes =
              members * (labeling_bytes(count, clusters_each) + parameter_bytes(objects, features, clusters_each)),
          .job_bytes = (2 * feature_bytes(objects)) + (kJobBytesPerObject * count),
          .clusters_each = clusters_each};
}

Footprint footprint_on_distances(const Objects& objects, double members, double clusters_each) {
  const auto count = static_cast<double>(objects.size());
  const double sample = std::min(count, 2000.0);
  // The matrices shrink to fit the budget. Half of it is for those that members share, so a job's two count double.
  const double matrices = std::min(4 * sizeof(double) * sample * sample, static_cast<double>(memory_budget()) / 8);
  const double exemplars = 2 * 12 * sample;
  return {.kept_bytes = (2 * feature_bytes(objects)) + (members * (labeling_bytes(count, clusters_each) + exemplars)),
          .job_bytes = (2 * matrices) + (kJobBytesPerObject * count),
          .clusters_each = clusters_each};
}

}  // namespace coterie
