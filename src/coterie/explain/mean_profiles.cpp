#include "coterie/explain/mean_profiles.h"

#include <algorithm>
#include <functional>

#include "coterie/explain/cluster_means.h"
#include "coterie/explain/profiles.h"

namespace coterie {

MeanProfiles mean_profiles(const Table& table, const Partition& partition, std::span<const double> weights) {
  MeanProfiles found;
  std::vector<double> values;
  if (const std::optional<Matrix<double>> means = cluster_means(table, partition, weights)) {
    found.is_numeric = true;
    for (Index j = 0; j < means->columns(); ++j) {
      found.features.push_back(table.sparse ? table.sparse->name(j) : table.columns[j].name);
      found.statistics.emplace_back("mean");
      for (Index c = 0; c < means->rows(); ++c) values.push_back((*means)(c, j));
    }
  } else {
    std::vector<Profile> all = profiles(table.columns, partition, false, weights);
    std::ranges::sort(all, {}, &Profile::column);
    for (const Profile& profile : all) {
      const auto add_row = [&](const std::string& statistic, auto value) {
        found.features.push_back(profile.column->name);
        found.statistics.push_back(statistic);
        for (const DescriptiveStatistics& cluster : profile.clusters) values.push_back(std::invoke(value, cluster));
        values.push_back(std::invoke(value, profile.all));
      };
      if (profile.column->type == ColumnType::interval) {
        add_row("mean_lower", &DescriptiveStatistics::lower);
        add_row("mean_upper", &DescriptiveStatistics::upper);
      } else if (!is_qualitative(*profile.column)) {
        add_row("mean", &DescriptiveStatistics::mean);
      }
      for (std::size_t level = 0; level < profile.all.shares.size(); ++level) {
        add_row(profile.column->levels[level], [&](const DescriptiveStatistics& part) { return part.shares[level]; });
      }
    }
  }
  found.values = {std::ssize(found.features), partition.k() + 1, std::move(values)};
  return found;
}

}  // namespace coterie
