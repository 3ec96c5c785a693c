#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "coterie/methods/auto/geometry.h"
#include "coterie/methods/auto/likelihoods.h"
#include "coterie/methods/auto/views.h"

namespace coterie {

/// What is measured of one partition, without true labels. GraphCut, Geometry::Fit and likelihoods.h define the
/// figures. They are means over a few views, so that no one scaling decides.
struct Criteria {
  double log_mean_cut = 0;
  double log_total_cut = 0;
  double log_worst_cut = 0;
  double modularity = 0;  ///< In the view by cosine, if there is one.
  double log_scatter = 0;
  double silhouette = 0;
  double tied_gaussian = 0;
  double full_gaussian = 0;
  double latent_class = 0;
  double entropy = 0;
  double smallest_cluster = 0;  ///< As a fraction of the objects.
};

/// What kind of table it is, as far as that changes what the criteria say. The last three run from 0 to 1.
struct TableKind {
  double rows = 0;
  double few_variables = 0;  ///< 1 for up to two variables and 0 from eight on. Only with few do shapes show.
  double discrete = 0;       ///< 1 if half of the variables or more are categories, flags or codes.
  double many_rows = 0;      ///< 0 for up to 100 rows and 1 from 2,000 on.
};

/// The views of all the variables, one for each suitable scaling.
using PrincipalViews = std::map<Scaling, std::shared_ptr<const PrincipalView>>;

[[nodiscard]] PrincipalViews principal_views(const TrialSample& sample, const Random& random);

/// Measures partitions of a sample.
class CriteriaMeter {
 public:
  /// It uses those of the views that fit its purpose, and makes any others that it needs.
  CriteriaMeter(const TrialSample& sample, const PrincipalViews& views, const Random& random);

  [[nodiscard]] const TableKind& kind() const { return kind_; }

  /// Of a partition that was meant to have k clusters, and labels every row. Several threads may call it at once.
  [[nodiscard]] Criteria measure(const Partition& partition, int k) const;

 private:
  TableKind kind_;
  std::vector<std::optional<Geometry>> geometries_;
  std::vector<GaussianLikelihood> gaussians_;
  std::optional<LatentClassLikelihood> latent_classes_;
};

/// Above so many variables, no model of the variables themselves is fitted or measured.
inline constexpr std::size_t kMaxModelledVariables = 300;

}  // namespace coterie
