#pragma once

#include "coterie/methods/method.h"

namespace coterie {

/// The weights of these rows. Empty `rows` are all of them, and empty weights stay empty.
[[nodiscard]] std::vector<double> weights_in(std::span<const double> weights, std::span<const Index> rows);

/// The method's candidates. Members that have more clusters than the answer leave it to the consensus which of those to
/// join, so with weights it runs on objects drawn by them, and the others join the cluster that they are most often
/// with. Members that were fitted for the answer's k have settled that already. `weights` may be empty.
[[nodiscard]] std::vector<Candidate> propose_by_weight(const Plan& plan, const Ensemble& members,
                                                       std::span<const double> weights, Remarks& remarks);

}  // namespace coterie
