#include "coterie/ensemble/ensemble.h"

#include <algorithm>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"

namespace coterie {
namespace {

/// Slot 0 counts the missing labels. Four counters a label keep runs of equal labels from waiting on each other.
std::vector<Index> count_labels(std::span<const Label> labels) {
  constexpr Index kCounters = 4;
  Label greatest = kNoLabel;
  for (const Label label : labels) greatest = std::max(greatest, label);
  if (greatest >= std::numeric_limits<std::uint16_t>::max()) {
    throw InputError(
        "too_many_member_clusters",
        message("a member may have at most 65535 clusters, numbered from 0, but one has a cluster {}", greatest));
  }
  std::vector<Index> counts((greatest + 2) * kCounters);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    ++counts[((std::max(labels[i], kNoLabel) + 1) * kCounters) + (i % kCounters)];
  }
  for (Index slot = 0; slot < greatest + 2; ++slot) {
    const Index* counters = &counts[slot * kCounters];
    counts[slot] = counters[0] + counters[1] + counters[2] + counters[3];
  }
  counts.resize(greatest + 2);
  return counts;
}

/// -1 becomes the greatest value of the stored type, which is its mark for missing.
template <class Stored>
std::vector<Stored> narrowed(std::span<const Label> labels, const std::vector<Label>& used) {
  std::vector<Stored> stored(labels.size());
  if (used.empty() || used.back() + 1 == std::ssize(used)) {
    std::transform(labels.begin(), labels.end(), stored.begin(), [](Label l) { return std::max(l, kNoLabel); });
    return stored;
  }
  std::vector<Label> numbers(used.back() + 1);
  for (Label c = 0; c < std::ssize(used); ++c) numbers[used[c]] = c;
  std::transform(labels.begin(), labels.end(), stored.begin(), [&](Label l) { return l < 0 ? kNoLabel : numbers[l]; });
  return stored;
}

}  // namespace

Labeling::Labeling(std::span<const Label> labels, std::shared_ptr<const Member> member) : member_(std::move(member)) {
  const std::vector<Index> counts = count_labels(labels);
  Data data{.size = std::ssize(labels), .labelled = std::ssize(labels) - counts[0]};
  data.cluster_sizes.reserve(counts.size());
  data.given_labels.reserve(counts.size());
  for (Label label = 0; label + 1 < std::ssize(counts); ++label) {
    if (counts[label + 1] == 0) continue;
    data.cluster_sizes.push_back(counts[label + 1]);
    data.given_labels.push_back(label);
  }
  if (data.cluster_sizes.size() <= std::numeric_limits<std::uint8_t>::max()) {
    data.narrow = narrowed<std::uint8_t>(labels, data.given_labels);
  } else {
    data.wide = narrowed<std::uint16_t>(labels, data.given_labels);
  }
  data_ = std::make_shared<const Data>(std::move(data));
}

std::vector<Label> Labeling::labels() const {
  std::vector<Label> all(size());
  visit([&](auto stored) {
    for (Index i = 0; i < size(); ++i) all[i] = is_missing(stored[i]) ? kNoLabel : stored[i];
  });
  return all;
}

Labeling Labeling::select(std::span<const Index> objects) const {
  std::vector<Label> chosen(objects.size());
  visit([&](auto stored) {
    for (std::size_t i = 0; i < objects.size(); ++i) {
      chosen[i] = objects[i] < 0 || is_missing(stored[objects[i]]) ? kNoLabel : given_labels()[stored[objects[i]]];
    }
  });
  return Labeling(chosen, member_);
}

Ensemble::Ensemble(std::vector<Labeling> members) : members_(std::move(members)) {
  for (Index l = 0; l < size(); ++l) {
    if (members_[l].size() != objects()) {
      throw InputError("length_mismatch", message("member {} labels {} objects, but member 1 labels {}", l + 1,
                                                  members_[l].size(), objects()));
    }
  }
  std::erase_if(members_, [](const Labeling& member) { return member.labelled() == 0; });
  if (size() > kMostMembers)
    throw InputError("too_many_members",
                     message("an ensemble may have at most {} members, not {}", kMostMembers, size()));
}

Ensemble::Ensemble(const std::vector<Partition>& members) {
  std::vector<Labeling> labelings;
  labelings.reserve(members.size());
  for (const Partition& member : members) labelings.emplace_back(member.labels());
  *this = Ensemble(std::move(labelings));
}

bool Ensemble::has_missing() const {
  return std::any_of(begin(), end(), [](const Labeling& member) { return member.labelled() < member.size(); });
}

Ensemble Ensemble::select(std::span<const Index> objects) const {
  std::vector<Labeling> chosen = members_;
  parallel_for(size(), [&](Index l) { chosen[l] = members_[l].select(objects); });
  return Ensemble(std::move(chosen));
}

}  // namespace coterie
