#pragma once

#include "coterie/consensus/consensus.h"

namespace coterie {

// The consensus functions. Each file of this folder documents its own, and functions.cpp names them.

ConsensusRun single_linkage_consensus;
ConsensusRun average_linkage_consensus;
ConsensusRun complete_linkage_consensus;
ConsensusRun ward_linkage_consensus;
Index max_objects_for_linkage(const Ensemble& ensemble);

ConsensusRun pam_consensus;
Index max_objects_for_pam(const Ensemble& ensemble);

ConsensusRun rows_pam_consensus;
ConsensusRun rows_single_consensus;
ConsensusRun rows_average_consensus;
Index max_objects_for_rows(const Ensemble& ensemble);

ConsensusRun rows_kmeans_consensus;
Index max_objects_for_rows_kmeans(const Ensemble& ensemble);

ConsensusRun cspa_consensus;
ConsensusRun hgpa_consensus;
ConsensusRun mcla_consensus;
ConsensusRun hbgf_consensus;
ConsensusRun spectral_consensus;
Index max_objects_for_cspa(const Ensemble& ensemble);
Index max_objects_for_hgpa(const Ensemble& ensemble);
Index max_objects_for_spectral(const Ensemble& ensemble);

ConsensusRun vote_consensus;
ConsensusRun sequential_vote_consensus;
ConsensusRun cumulative_vote_consensus;
ConsensusRun least_squares_consensus;

ConsensusRun qmi_consensus;
ConsensusRun mixture_consensus;
ConsensusRun genetic_consensus;
Index max_objects_for_genetic(const Ensemble& ensemble);

ConsensusRun lwea_consensus;
ConsensusRun lwgp_consensus;

ConsensusRun best_consensus;

}  // namespace coterie
