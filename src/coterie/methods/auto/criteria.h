#pragma once

#include <optional>
#include <vector>

#include "coterie/methods/auto/lenses.h"
#include "coterie/validate/latent_class_fit.h"
#include "coterie/validate/neighbour_graph.h"

namespace coterie {

/// What is measured of one partition, without true labels.
struct Criteria {
  double log_mean_cut = 0;  ///< GraphCut defines these three. They are means over a few lenses.
  double log_worst_cut = 0;
  double loose = 0;
  double log_shape_cut = 0;  ///< The mean cut in the lens `shape`, if the table has that.
  double latent_class = 0;   ///< The gain of LatentClassFit.
  double buried = 0;         ///< See CriteriaMeter::buried.
  double modularity = 0;     ///< Only of a trial for the answer, in a table of many measurements.
};

/// What kind of table it is, as far as that decides which criteria can be trusted.
struct TableKind {
  double rows = 0;
  double few_variables = 0;  ///< 1 for up to two variables and 0 from eight on. Only with few do shapes show.
  double discrete = 0;       ///< From 0 to 1, which it is if half of the variables are categories, flags or codes.

  /// From 0 to 1: how far the rows lie on a few points, as with a few categories. Each point is then a clean cluster.
  double lattice = 0;

  /// From 0 to 1: how far the neighbour graph shows groups. It is 0 for up to eight variables, in which any region is a
  /// community, and for categories, of which any combination is one. It is 1 from 40 measurements on.
  double many_measurements = 0;
};

/// Measures partitions of a sample. Several threads may use it at once.
class CriteriaMeter {
 public:
  /// Trials are judged only by the criteria that suit the table's kind, and a choice of k by all.
  enum class Purpose : bool { trials, choice_of_k };

  /// It uses those of the lenses that fit its purpose, and makes any others that it needs.
  CriteriaMeter(const TrialSample& sample, const PrincipalLenses& lenses, Purpose purpose, const Random& random);

  [[nodiscard]] const TableKind& kind() const { return kind_; }

  /// Of a partition that labels every row. The criteria that the purpose does not need are 0.
  [[nodiscard]] Criteria measure(const Partition& partition, Purpose purpose) const;

  /// The communities of the first lens's neighbour graph. The meter must be one for a choice of k.
  [[nodiscard]] int communities(const Random& random) const { return graphs_.front()->communities(random); }

  /// Of a partition that labels every row, in that graph.
  [[nodiscard]] double modularity(const Partition& partition) const {
    return graphs_.front()->modularity(partition.labels(), partition.k());
  }

  /// From 0 to 1: the share of other rows in the cluster that holds most of a rare group, averaged over the groups of
  /// that graph. It counts as far as the table has many measurements, and is 0 without such groups.
  [[nodiscard]] double buried(const Partition& partition) const;

 private:
  [[nodiscard]] bool needs_cuts(Purpose purpose) const;
  [[nodiscard]] bool needs_latent_classes(Purpose purpose) const;

  TableKind kind_;
  std::vector<std::optional<NeighbourGraph>> graphs_;
  std::vector<std::vector<Index>> rare_groups_;
  std::optional<NeighbourGraph> shapes_;
  std::optional<LatentClassFit> latent_classes_;
};

}  // namespace coterie
