#include "coterie/model/summarised_members.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "coterie/base/parallel.h"
#include "coterie/cluster/microaggregation.h"
#include "coterie/data/column_types.h"
#include "coterie/distance/terms/kinds.h"
#include "coterie/ensemble/bases/landmarks.h"
#include "coterie/model/mean_exemplars.h"

namespace coterie {
namespace {

constexpr Index kMaxLandmarksOfMember = 800;

/// Whether the member is on distances, and its cells have means of their own type. Categories, sets and histograms
/// do not.
bool keeps_distances(const Member& member, const Table& table) {
  return member.proximities && std::ranges::all_of(*member.proximities, [&](const Proximity& proximity) {
           return std::ranges::all_of(proximity.metric->variables,
                                      [&](const Metric::Variable& v) { return has_bounds(table.columns[v.column]); });
         });
}

/// The positions of the members that a model keeps. More than some hundred add little to a vote, and on a wide table
/// each takes much room.
std::vector<Index> members_to_keep(const Ensemble& ensemble, const Table& table, Random random) {
  constexpr std::size_t kMinDistinct = 10;
  constexpr std::size_t kMaxDistinct = 200;
  constexpr std::size_t kMaxNumbers = 1'000'000;
  std::vector<Index> order = iota(ensemble.size());
  random.shuffle(order);
  std::ranges::iter_swap(order.begin(), std::ranges::find(order, 0));  // The first member may be the answer itself.
  std::set<const Member*> distinct;
  std::size_t numbers = 0;
  std::erase_if(order, [&](Index l) {
    const Member& member = *ensemble[l].member();
    if (distinct.contains(&member)) return false;
    // A member with several distances measures them all for itself, which makes it slow.
    const bool is_dear = numbers > kMaxNumbers || (!member.relevance.empty() && keeps_distances(member, table));
    if (distinct.size() >= (is_dear ? kMinDistinct : kMaxDistinct)) return true;
    distinct.insert(&member);
    const Lens& lens = member.lens;
    numbers += lens.features.size() + (4 * lens.scales.size()) + lens.projection.values().size();
    if (lens.redrawn) numbers += lens.redrawn->draw().values().size();
    return false;
  });
  std::ranges::sort(order);
  return order;
}

/// A member's cluster of so many rows was surely fitted to at least five, although the member saw only a subsample.
double rows_for_support(const Recipe& recipe) {
  const bool draws_its_size =
      !recipe.item_share && std::ranges::count(recipe.heuristics.value_or(std::vector<std::string>()), "subsample") > 0;
  if (draws_its_size || recipe.item_chances) return std::numeric_limits<double>::infinity();
  return 3 * kMinGroup / std::min(0.6, recipe.item_share.value_or(1));
}

/// A member's labels for the sample, in its own numbering.
std::vector<Label> given_labels_in(const Labeling& labeling, const TrainingSample& sample) {
  std::vector<Label> labels;
  for (const Index row : sample.rows) labels.push_back(labeling.given_label(row));
  return labels;
}

/// The rows of each of a member's clusters. Those of the clusters that are too small to summarise are pooled by their
/// cluster in the answer, so that a small cluster of the answer is not lost.
RowGroups groups_of_member(std::span<const Label> labels, std::span<const Label> clusters) {
  RowGroups groups = groups_by_label(labels);
  std::vector<Label> left_over(labels.size(), kNoLabel);
  std::erase_if(groups, [&](const std::vector<Index>& rows) {
    if (std::ssize(rows) >= kMinGroup) return false;
    for (const Index row : rows) left_over[row] = clusters[row];
    return true;
  });
  for (std::vector<Index>& rows : groups_by_label(left_over)) {
    if (std::ssize(rows) >= kMinGroup || std::ssize(rows) == std::ranges::count(clusters, clusters[rows[0]]))
      groups.push_back(std::move(rows));
  }
  // A member may have seen too few rows of any cluster.
  return groups.empty() ? groups_by_label(clusters) : groups;
}

/// Makes a member label by the nearest of the groups' means.
void use_group_means(Member& member, const Matrix<float>& points, const RowGroups& groups,
                     std::span<const Label> labels) {
  std::vector<Label> group_labels;
  for (const std::vector<Index>& rows : groups) group_labels.push_back(std::max(0, commonest_label(rows, labels)));
  member.base = "custom";  // That base clusterer stands for any whose landmarks are all that is known of it.
  member.parameters = landmark_parameters(rounded_means(points, groups), group_labels);
}

/// The groups are this `share` of the rows that the centres stand for.
void round_centres(Matrix<float>& centres, const Matrix<float>& points, const RowGroups& groups, double share) {
  const Matrix<double> deviations = group_moments(points, groups).deviations;
  for (Index c = 0; c < centres.rows(); ++c) {
    const double count = static_cast<double>(groups[c].size()) / share;
    for (Index f = 0; f < centres.columns(); ++f)
      centres(c, f) = static_cast<float>(rounded_mean(centres(c, f), deviations(c, f), count));
  }
}

Member summarised_on_features(Member member, std::vector<Label> labels, const TrainingSample& sample, double support,
                              Random& random) {
  Lens& lens = member.lens;
  lens.donors = {};
  // The loadings of a category that one row has are that row's place among the components.
  for (Index f = 0; f < lens.projection.columns(); ++f) {
    if (!sample.is_rare_feature[lens.features.empty() ? f : lens.features[f]]) continue;
    for (Index direction = 0; direction < lens.projection.rows(); ++direction) lens.projection(direction, f) = 0;
  }
  const BaseClusterer& base = base_clusterer(member.base);
  const Tiles seen = lens.of_all(sample.completed);
  // The ensemble's labels may have had noise added.
  std::ranges::transform(labels, base.label(seen, member.parameters), labels.begin(),
                         [](Label given, Label own) { return given == kNoLabel ? kNoLabel : own; });
  const Index count = member.parameters[0].rows();
  const bool has_landmarks = base.label == label_by_landmarks;
  const bool has_centres = base.name == "kmeans";
  const RowGroups own = groups_by_label(labels);
  const bool is_supported = !has_landmarks && std::ssize(own) == count &&
                            std::ranges::all_of(own, [&](const auto& rows) { return std::ssize(rows) >= support; });
  if (is_supported && !has_centres) return member;

  const Matrix<float> points = seen.rows(iota(seen.objects()));
  if (is_supported) {
    round_centres(member.parameters[0], points, own, sample.share);
    return member;
  }
  const Index max_groups = has_centres     ? count
                           : has_landmarks ? std::min(2 * count, kMaxLandmarksOfMember)
                                           : kMaxLandmarksOfMember / 4;
  RowGroups groups = split_groups(points, groups_of_member(labels, sample.clusters), max_groups, random);
  // The borders of k-means already lie between means that count every row.
  if (!has_centres) groups = without_gross_rows(points, std::move(groups));
  use_group_means(member, points, groups, labels);
  return member;
}

/// The features of the variables that a member on distances measures, weighted much as its distances weigh them.
Lens lens_like_distances(const Member& member, const Objects& objects) {
  std::map<Index, double> weights;
  for (Index p = 0; p < std::ssize(*member.proximities); ++p) {
    const Metric& metric = *(*member.proximities)[p].metric;
    double relevance = member.relevance.empty() ? 1 : 0;
    for (Index c = 0; c < member.relevance.rows(); ++c) relevance += member.relevance(c, p);
    for (const Metric::Variable& variable : metric.variables) {
      const Encoding::Variable& encoded = objects.encoding.variables[variable.column];
      const bool is_relative = is_nominal(objects.table.columns[variable.column].type) ||
                               distance_kind(metric.name).has(DistanceKind::kByRange) || !member.relevance.empty();
      const double unit = is_relative && encoded.range > 0 ? encoded.range * encoded.factor : 1;
      weights[variable.column] += relevance * variable.weight / (unit * unit);
    }
  }
  Lens lens;
  for (const auto& [column, weight] : weights) {
    const Encoding::Variable& encoded = objects.encoding.variables[column];
    for (Index f = 0; f < encoded.features(); ++f) {
      lens.features.push_back(encoded.first_feature + f);
      lens.scales.push_back(static_cast<float>(std::sqrt(weight)));
    }
  }
  return lens;
}

/// A member on distances as one on features, where the mean of a category is the share of each of its levels.
Member summarised_as_features(const Member& given, std::span<const Label> labels, const TrainingSample& sample,
                              Random& random) {
  Member member{.k = given.k, .lens = lens_like_distances(given, sample.objects), .modality = given.modality};
  const Matrix<float> points = member.lens.of_all(sample.completed).rows(iota(sample.completed.size()));
  const RowGroups start = groups_of_member(labels, sample.clusters);
  const RowGroups groups = split_groups(points, start, kMaxLandmarksOfMember / 4, random);
  use_group_means(member, points, without_gross_rows(points, groups), labels);
  return member;
}

}  // namespace

void add_summarised_members(Model& model, const Ensemble& ensemble, const TrainingSample& sample,
                            const Random& random) {
  const Table& table = sample.objects.table;
  const std::vector<Index> kept = members_to_keep(ensemble, table, random.branch("kept"));
  std::map<const Member*, Index> numbers;
  std::vector<const Labeling*> distinct;
  for (const Index l : kept) {
    if (numbers.try_emplace(ensemble[l].member().get(), std::ssize(distinct)).second) distinct.push_back(&ensemble[l]);
  }
  const double support = rows_for_support(model.recipe);
  std::vector<Member> members(distinct.size());
  parallel_for(std::ssize(distinct), [&](Index d) {
    const Member& member = *distinct[d]->member();
    if (keeps_distances(member, table)) return;
    const std::vector<Label> labels = given_labels_in(*distinct[d], sample);
    Random stream = random.branch("member", d);
    members[d] = member.proximities ? summarised_as_features(member, labels, sample, stream)
                                    : summarised_on_features(member, labels, sample, support, stream);
  });
  MeanExemplars exemplars(sample, random.branch("exemplars"));
  for (std::size_t d = 0; d < distinct.size(); ++d) {
    const Member& member = *distinct[d]->member();
    if (keeps_distances(member, table))
      members[d] = exemplars.summarised(member, given_labels_in(*distinct[d], sample));
  }
  model.exemplars = exemplars.table();

  std::vector<std::shared_ptr<const Member>> shared;
  for (Member& member : members) {
    member.evidence.clear();
    shared.push_back(std::make_shared<const Member>(std::move(member)));
  }
  for (const Index l : kept) model.members.push_back(shared[numbers.at(ensemble[l].member().get())]);
}

}  // namespace coterie
