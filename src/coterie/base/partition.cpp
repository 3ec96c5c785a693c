#include "coterie/base/partition.h"

#include <algorithm>
#include <numeric>
#include <string_view>
#include <unordered_map>

namespace coterie {
namespace {

/// Numbers the labels by first appearance, and returns the size of each.
template <class Numbering>
std::vector<Index> number_by_appearance(std::vector<Label>& labels, Numbering number_from_one) {
  std::vector<Index> sizes;
  for (Label& label : labels) {
    if (label < 0) continue;
    Label& number = number_from_one[label];
    if (number == 0) {
      sizes.push_back(0);
      number = static_cast<Label>(sizes.size());
    }
    label = number - 1;
    ++sizes[label];
  }
  return sizes;
}

}  // namespace

Partition::Partition(std::vector<Label> labels) : labels_(std::move(labels)) {
  const Index greatest = labels_.empty() ? 0 : std::max(0, *std::max_element(labels_.begin(), labels_.end()));
  const std::vector<Index> sizes = greatest <= size()
                                       ? number_by_appearance(labels_, std::vector<Label>(greatest + 1))
                                       : number_by_appearance(labels_, std::unordered_map<Label, Label>());
  std::vector<Label> by_size(sizes.size());
  std::iota(by_size.begin(), by_size.end(), 0);
  std::stable_sort(by_size.begin(), by_size.end(), [&](Label a, Label b) { return sizes[a] > sizes[b]; });
  std::vector<Label> rank(sizes.size());
  for (const Label cluster : by_size) {
    rank[cluster] = k();
    sizes_.push_back(sizes[cluster]);
  }
  for (Label& label : labels_) label = label < 0 ? kNoLabel : rank[label];
}

Partition Partition::numbered(std::vector<Label> labels) {
  Partition partition;
  for (Label& label : labels) {
    if (label < 0) label = kNoLabel;
    if (label >= partition.k()) partition.sizes_.resize(label + 1);
    if (label != kNoLabel) ++partition.sizes_[label];
  }
  partition.labels_ = std::move(labels);
  return partition;
}

int Partition::clusters_with_objects() const { return k() - static_cast<int>(std::ranges::count(sizes_, 0)); }

Partition Partition::from_names(std::span<const std::string> names) {
  std::unordered_map<std::string_view, Label> numbers;
  std::vector<Label> labels;
  labels.reserve(names.size());
  for (const std::string& name : names) {
    labels.push_back(name.empty() ? kNoLabel : numbers.try_emplace(name, numbers.size()).first->second);
  }
  return Partition(std::move(labels));
}

}  // namespace coterie
