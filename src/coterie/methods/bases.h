#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "coterie/ensemble/heuristics.h"
#include "coterie/methods/method.h"

namespace coterie {

/// The base clusterers that a method draws its members from.
class Bases {
 public:
  explicit Bases(const std::vector<std::string>& names);

  [[nodiscard]] auto begin() const { return bases_.begin(); }
  [[nodiscard]] auto end() const { return bases_.end(); }
  [[nodiscard]] Index size() const { return std::ssize(bases_); }

  /// So many members of these clusterers, as `member_fitter` fits them.
  [[nodiscard]] Footprint footprint(const Objects& objects, double members, double clusters_each) const;

  [[nodiscard]] bool any_on_distances() const;
  [[nodiscard]] bool any_on_features() const;

  [[nodiscard]] const BaseClusterer& draw(Random& random) const { return bases_[random.below(size())]; }

  /// Throws InputError if one needs features and the table has only dissimilarities.
  void check(const Table& table) const;

  /// "k-means or Gaussian mixtures", with their citations.
  [[nodiscard]] std::string describe(Bibliography& bibliography, std::string_view conjunction = "or") const;

  /// A sentence on how they treat missing values.
  [[nodiscard]] std::string describe_missing_values() const;

 private:
  std::vector<BaseClusterer> bases_;
};

/// Whether members on distances all see the same rows and features, each see their own, or some do either.
enum class MemberSamples : std::uint8_t { shared, own, either };

/// Fits one member as planned, and labels all the objects.
using MemberFitter = std::function<Labeling(const BaseClusterer& base, const MemberPlan& member, Random& random)>;

/// A fitter for members of these bases, with at most `max_k` clusters. The plan and the objects must outlive it.
[[nodiscard]] MemberFitter member_fitter(const Plan& plan, const Bases& bases, const Objects& objects, int max_k,
                                         MemberSamples samples, Remarks& remarks);

}  // namespace coterie
