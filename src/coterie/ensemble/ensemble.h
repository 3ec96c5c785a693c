#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "coterie/base/partition.h"

namespace coterie {

struct Member;

/// One member's labels, a byte each (two above 255 clusters). Its clusters are numbered 0..k-1 and none is empty.
/// A copy shares the labels.
class Labeling {
 public:
  /// Clusters keep their order, and unused numbers are closed up. A negative label is missing.
  explicit Labeling(std::span<const Label> labels, std::shared_ptr<const Member> member = {});

  [[nodiscard]] Index size() const { return data_->size; }
  [[nodiscard]] int k() const { return static_cast<int>(data_->cluster_sizes.size()); }
  [[nodiscard]] const std::vector<Index>& cluster_sizes() const { return data_->cluster_sizes; }
  [[nodiscard]] Index labelled() const { return data_->labelled; }

  /// Calls `use` with a span of std::uint8_t or std::uint16_t, in which the type's greatest value is missing.
  template <class Use>
  decltype(auto) visit(Use use) const {
    return data_->wide.empty() ? use(std::span(data_->narrow)) : use(std::span(data_->wide));
  }

  Label operator[](Index object) const {
    return visit([&](auto labels) { return is_missing(labels[object]) ? kNoLabel : Label{labels[object]}; });
  }

  template <class Stored>
  [[nodiscard]] static constexpr bool is_missing(Stored label) {
    return label == std::numeric_limits<Stored>::max();
  }

  [[nodiscard]] std::vector<Label> labels() const;

  /// The fitted clusterer that gave the labels, or null if they were made elsewhere.
  [[nodiscard]] const std::shared_ptr<const Member>& member() const { return member_; }

  /// The same for a labeling and its copies, and for no other that lives at the same time.
  [[nodiscard]] const void* identity() const { return data_.get(); }

  /// The number that each cluster had in the labels given.
  [[nodiscard]] const std::vector<Label>& given_labels() const { return data_->given_labels; }

  /// An object's label as it was given.
  [[nodiscard]] Label given_label(Index object) const {
    const Label label = (*this)[object];
    return label == kNoLabel ? kNoLabel : given_labels()[label];
  }

  /// These objects, in this order. A negative number stands for an object without a label.
  [[nodiscard]] Labeling select(std::span<const Index> objects) const;

 private:
  struct Data {
    Index size = 0;
    Index labelled = 0;
    std::vector<std::uint8_t> narrow;
    std::vector<std::uint16_t> wide;
    std::vector<Index> cluster_sizes;
    std::vector<Label> given_labels;
  };

  std::shared_ptr<const Data> data_;
  std::shared_ptr<const Member> member_;
};

/// Several clusterings of the same objects: the label matrix. A copy shares the labels. A member that stands in
/// it twice counts twice, which is how members are weighed.
class Ensemble {
 public:
  static constexpr Index kMostMembers = 65535;

  Ensemble() = default;

  /// Members that label nothing are dropped. Refuses members of different lengths.
  explicit Ensemble(std::vector<Labeling> members);
  explicit Ensemble(const std::vector<Partition>& members);

  [[nodiscard]] Index objects() const { return members_.empty() ? 0 : members_.front().size(); }
  [[nodiscard]] Index size() const { return std::ssize(members_); }
  [[nodiscard]] bool has_missing() const;

  const Labeling& operator[](Index member) const { return members_[member]; }
  [[nodiscard]] auto begin() const { return members_.begin(); }
  [[nodiscard]] auto end() const { return members_.end(); }

  /// These objects, in this order. A negative number stands for an object without labels.
  [[nodiscard]] Ensemble select(std::span<const Index> objects) const;

 private:
  std::vector<Labeling> members_;
};

}  // namespace coterie
