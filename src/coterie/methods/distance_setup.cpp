#include "coterie/methods/distance_setup.h"

#include <algorithm>
#include <numeric>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/parse.h"
#include "coterie/distance/terms/kinds.h"
#include "coterie/methods/method.h"

namespace coterie {
namespace {

struct Group {
  std::string name;
  std::vector<Index> columns;  ///< Empty for all.
};

/// "size=length+width"; a name that ends in * stands for all that begin so.
Group parse_group(const std::string& words, const Table& table) {
  const std::size_t equals = words.find('=');
  Group group{words.substr(0, equals)};
  if (group.name.empty())
    throw InputError("invalid_group", message("{} needs NAME=FEATURE+FEATURE, not '{}'", option("groups"), words));
  for (const std::string& part : split(equals == std::string::npos ? words : words.substr(equals + 1), '+')) {
    const std::size_t before = group.columns.size();
    for (Index j = 0; j < std::ssize(table.columns); ++j) {
      const std::string& name = table.columns[j].name;
      const bool by_start = part.ends_with('*') && name.starts_with(std::string_view(part).substr(0, part.size() - 1));
      if (name == part || by_start) group.columns.push_back(j);
    }
    if (group.columns.size() > before) continue;
    std::vector<std::string> names = names_of(table.columns);
    constexpr std::size_t kMaxNamed = 20;
    if (names.size() > kMaxNamed) {
      names.resize(kMaxNamed);
      names.emplace_back("...");
    }
    throw InputError("unknown_column", message("the group '{}' names '{}', which is not among the features: {}",
                                               group.name, part, join(names)));
  }
  if (group.columns.empty()) throw InputError("invalid_group", message("the group '{}' names no feature", group.name));
  std::ranges::sort(group.columns);
  group.columns.erase(std::unique(group.columns.begin(), group.columns.end()), group.columns.end());
  return group;
}

/// A feature in no group stands alone.
std::vector<Group> groups_of(const DistancePlan& plan, const Table& table) {
  if (!plan.by_group) return {Group()};
  std::vector<Group> groups;
  std::vector<char> grouped(table.columns.size());
  for (const std::string& words : plan.groups) {
    Group group = parse_group(words, table);
    if (find_named(groups, group.name) != nullptr)
      throw InputError("invalid_group", message("{} names '{}' twice", option("groups"), group.name));
    for (const Index j : group.columns) grouped[j] = 1;
    groups.push_back(std::move(group));
  }
  for (Index j = 0; j < std::ssize(table.columns); ++j) {
    if (grouped[j] == 0) groups.push_back({table.columns[j].name, {j}});
  }
  return groups;
}

}  // namespace

Metric fitted_metric(const DistancePlan& plan, const Metric& metric, const Table& table,
                     std::span<const Index> columns) {
  const bool is_weighted = distance_kind(metric.name).has(DistanceKind::kWeights);
  return metric.fitted(table, columns, is_weighted ? plan.feature_weights : std::span<const double>());
}

MetricSpace metric_space_of(const Plan& plan, const Objects& objects, Remarks& remarks) {
  MetricSpace space{objects.encoding.scaled(objects.table)};
  std::vector<Proximity> proximities;
  for (const NamedMatrix& matrix : space.table.dissimilarities) {
    proximities.push_back({.name = matrix.name, .ready_made = std::ssize(proximities)});
  }
  for (const Group& group : proximities.empty() ? groups_of(plan.distance, space.table) : std::vector<Group>()) {
    for (const Metric& unfitted : plan.distance.metrics) {
      Metric metric = fitted_metric(plan.distance, unfitted, space.table, group.columns);
      if (group.columns.size() == 1 && distance_kind(metric.name).prepare == prepare_angles) {
        throw InputError("too_few_features",
                         message("{} needs several features, and '{}' stands alone; join features with {}",
                                 option("distance", metric.name), group.name, option("groups")));
      }
      // An object may lack all the values of one group, as the other groups then place it. A distance that only scores
      // partitions should not stop a clustering either.
      if (group.columns.empty() && plan.method->fits_on_distances()) metric.check_pairs(space.table, remarks);
      std::string name = group.name.empty() ? metric.name : group.name;
      if (!group.name.empty() && plan.distance.metrics.size() > 1) name += format_text(" ({})", metric.name);
      proximities.push_back({std::move(name), std::move(metric)});
    }
  }
  space.proximities = std::make_shared<const std::vector<Proximity>>(std::move(proximities));
  return space;
}

double mean_distance(const Matrix<double>& matrix) {
  const auto pairs = static_cast<double>(std::max<Index>(1, matrix.rows() * (matrix.rows() - 1)));
  return std::reduce(matrix.values().begin(), matrix.values().end()) / pairs;
}

}  // namespace coterie
