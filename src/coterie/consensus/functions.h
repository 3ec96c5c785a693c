#pragma once

#include "coterie/consensus/consensus.h"

namespace coterie {

// The consensus functions. Each file of this folder documents its own, and functions.cpp names them.
// costs.cpp has what each one costs.

ConsensusRun single_linkage_consensus;
ConsensusRun average_linkage_consensus;
ConsensusRun complete_linkage_consensus;
ConsensusRun ward_linkage_consensus;

ConsensusRun pam_consensus;

ConsensusRun rows_pam_consensus;
ConsensusRun rows_single_consensus;
ConsensusRun rows_average_consensus;

ConsensusRun rows_kmeans_consensus;

ConsensusRun cspa_consensus;
ConsensusRun hgpa_consensus;
ConsensusRun mcla_consensus;
ConsensusRun hbgf_consensus;
ConsensusRun refine_consensus;
ConsensusRun spectral_consensus;

ConsensusRun vote_consensus;
ConsensusRun sequential_vote_consensus;
ConsensusRun cumulative_vote_consensus;
ConsensusRun least_squares_consensus;

ConsensusRun qmi_consensus;
ConsensusRun mixture_consensus;
ConsensusRun genetic_consensus;

ConsensusRun lwea_consensus;
ConsensusRun lwgp_consensus;

ConsensusRun best_consensus;

}  // namespace coterie
