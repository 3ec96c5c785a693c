#pragma once

#include <memory>
#include <span>
#include <vector>

#include "coterie/structure/structure_features.h"

namespace coterie {

/// One sense in which a table may have no clusters, with the measures of clustering tendency that would show otherwise.
/// Each model gives the same number of measures for the table and for every reference, and higher means more clustered.
class NullModel {
 public:
  virtual ~NullModel() = default;

  /// The measures of the table itself, less an allowance. A reference can only resemble the data, and enough rows
  /// would show any small misfit, so the table must beat the references by that much before it stands out at all.
  [[nodiscard]] virtual std::vector<double> observed(Random random) const = 0;

  /// The measures of one reference table.
  [[nodiscard]] virtual std::vector<double> reference(Random random) const = 0;

  /// Whether any dependence among categories counts against the model.
  [[nodiscard]] virtual bool assumes_independence() const { return false; }
};

// Each of these returns null if the table gives it nothing to test.

/// The ordered features are one cloud: a Gaussian copula with unimodal margins. In a few dimensions the cloud may
/// also be a linear mixture of independent unimodal components.
[[nodiscard]] std::unique_ptr<const NullModel> one_cloud(const OrderedFeatures& features, const Random& random);

/// In a small wide table, the objects are spread along each leading component with one mode. The references are
/// uniform, which is the unimodal law that splits best (Hartigan and Hartigan 1985).
[[nodiscard]] std::unique_ptr<const NullModel> unimodal_components(const OrderedFeatures& features,
                                                                   const Random& random);

/// The nominal variables are independent of each other and of the ordered features: the latent class model with one
/// class. A reference shuffles the rows of each variable.
[[nodiscard]] std::unique_ptr<const NullModel> independent_variables(const TestFeatures& features,
                                                                     const Random& random);

/// Within a column of sets, no items go together. A reference keeps every set's size and every item's frequency.
[[nodiscard]] std::unique_ptr<const NullModel> independent_items(std::span<const ItemSets> columns,
                                                                 const Random& random);

}  // namespace coterie
