#include "profile_table.h"

#include <array>
#include <cmath>

#include "coterie/base/text.h"
#include "coterie/explain/profiles.h"
#include "coterie/io/csv_writer.h"
#include "coterie/pipeline/shown_features.h"

namespace coterie::cli {
namespace {

constexpr auto kStatistics = std::to_array<std::pair<std::string_view, double DescriptiveStatistics::*>>({
    {"mean", &DescriptiveStatistics::mean},
    {"sd", &DescriptiveStatistics::deviation},
    {"min", &DescriptiveStatistics::minimum},
    {"q1", &DescriptiveStatistics::lower_quartile},
    {"median", &DescriptiveStatistics::median},
    {"q3", &DescriptiveStatistics::upper_quartile},
    {"max", &DescriptiveStatistics::maximum},
    {"mean_lower", &DescriptiveStatistics::lower},
    {"mean_upper", &DescriptiveStatistics::upper},
});

/// Fifteen digits hide the rounding of a sum: 34.35, not 34.349999999999994.
std::string cell_for(double value) { return std::isnan(value) ? "" : format_text("{:.15g}", value); }

void write_profile(io::CsvWriter& csv, const Profile& profile, std::string_view role, bool weighted) {
  const Column& column = *profile.column;
  const auto write = [&](std::string_view statistic, std::string_view level, auto value) {
    csv.text(column.name).text(role).number(profile.separation, 4).text(statistic).text(level);
    for (const DescriptiveStatistics& cluster : profile.clusters) csv.text(cell_for(value(cluster)));
    csv.text(cell_for(value(profile.all))).end_row();
  };
  write("count", "", [](const DescriptiveStatistics& part) { return static_cast<double>(part.count); });
  write("missing", "", [](const DescriptiveStatistics& part) { return static_cast<double>(part.missing); });
  if (weighted) write("weight", "", [](const DescriptiveStatistics& part) { return part.weight; });
  for (const auto& [name, field] : kStatistics) {
    if (!std::isnan(profile.all.*field))
      write(name, "", [at = field](const DescriptiveStatistics& part) { return part.*at; });
  }
  for (std::size_t level = 0; level < profile.all.shares.size(); ++level) {
    write("share", column.levels[level], [&](const DescriptiveStatistics& part) { return part.shares[level]; });
  }
}

}  // namespace

void write_profiles(std::ostream& out, const Result& result, const Table& table) {
  io::CsvWriter csv(out);
  csv.text("column").text("role").text("separation").text("statistic").text("level");
  for (Label c = 1; c <= result.partition.k(); ++c) csv.text(format_text("cluster_{}", c));
  csv.text("all").end_row();
  const std::vector<Column> features = profiled_features(table, result);
  for (const Profile& profile :
       profiles(features, result.partition, result.recipe.log.value_or(false), result.weights)) {
    write_profile(csv, profile, "feature", !result.weights.empty());
  }
  for (const Profile& profile : profiles(table.annotations, result.partition, false, result.weights)) {
    write_profile(csv, profile, "annotation", !result.weights.empty());
  }
}

}  // namespace coterie::cli
