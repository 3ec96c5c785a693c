#include "coterie/consensus/functions.h"

#include <array>

namespace coterie {

std::span<const ConsensusFunction> consensus_functions() {
  static constexpr auto kFunctions = std::to_array<ConsensusFunction>({
      {"single", single_linkage_consensus, max_objects_for_linkage},
      {"average", average_linkage_consensus, max_objects_for_linkage},
      {"complete", complete_linkage_consensus, max_objects_for_linkage},
      {"ward", ward_linkage_consensus, max_objects_for_linkage},
      {"pam", pam_consensus, max_objects_for_pam},
      {"rows-kmeans", rows_kmeans_consensus, max_objects_for_rows_kmeans},
      {"rows-pam", rows_pam_consensus, max_objects_for_rows},
      {"rows-single", rows_single_consensus, max_objects_for_rows},
      {"rows-average", rows_average_consensus, max_objects_for_rows},
      {"cspa", cspa_consensus, max_objects_for_cspa},
      {"hgpa", hgpa_consensus, max_objects_for_hgpa},
      {"mcla", mcla_consensus},
      {"hbgf", hbgf_consensus},
      {"spectral", spectral_consensus, max_objects_for_spectral},
      {"vote", vote_consensus},
      {"sequential-vote", sequential_vote_consensus},
      {"cumulative-vote", cumulative_vote_consensus},
      {"least-squares", least_squares_consensus},
      {"qmi", qmi_consensus},
      {"mixture", mixture_consensus},
      {"genetic", genetic_consensus, max_objects_for_genetic},
      {"lwea", lwea_consensus, max_objects_for_linkage},
      {"lwgp", lwgp_consensus},
      {"best", best_consensus},
  });
  return kFunctions;
}

}  // namespace coterie
