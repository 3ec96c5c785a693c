#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "coterie/base/index.h"

namespace coterie {

/// A cluster's number, from 0.
using Label = std::int32_t;

/// The label of an object that is in no cluster.
inline constexpr Label kNoLabel = -1;

/// A label for each object. The k clusters are numbered 0..k-1 by falling size, then by first appearance, and
/// none is empty; so two partitions are equal exactly when they group the objects alike.
class Partition {
 public:
  Partition() = default;

  /// Renumbers the labels as above. A negative one means no label.
  explicit Partition(std::vector<Label> labels);

  /// Keeps the labels' own numbers, as a refit that continues an earlier one must. Then the clusters are in no order,
  /// some may be empty, and k is one more than the greatest label.
  [[nodiscard]] static Partition numbered(std::vector<Label> labels);

  /// Equal names share a cluster. An empty name means no label.
  [[nodiscard]] static Partition from_names(std::span<const std::string> names);

  [[nodiscard]] Index size() const { return std::ssize(labels_); }
  [[nodiscard]] int k() const { return static_cast<int>(sizes_.size()); }

  /// The clusters that have objects, which are k unless the partition is `numbered`.
  [[nodiscard]] int clusters_with_objects() const;

  [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }
  [[nodiscard]] const std::vector<Index>& cluster_sizes() const { return sizes_; }
  Label operator[](Index object) const { return labels_[object]; }

  bool operator==(const Partition&) const = default;

 private:
  std::vector<Label> labels_;
  std::vector<Index> sizes_;
};

/// The numbers of clusters from `least` to `most`, both included.
struct KRange {
  int least = 0;
  int most = 0;

  constexpr KRange() = default;
  constexpr KRange(int k) : least(k), most(k) {}
  constexpr KRange(int from, int to) : least(from), most(to) {}

  [[nodiscard]] constexpr bool is_single() const { return least == most; }
  bool operator==(const KRange&) const = default;
};

}  // namespace coterie
