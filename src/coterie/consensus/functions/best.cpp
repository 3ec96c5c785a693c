// The supra-consensus (Strehl and Ghosh 2002): run every function that can take the ensemble whole, and keep the
// partition of highest ANMI.

#include <algorithm>

#include "coterie/base/parallel.h"
#include "coterie/base/text.h"
#include "coterie/consensus/functions.h"
#include "coterie/ensemble/distinct.h"
#include "coterie/validate/anmi.h"
#include "coterie/validate/compare.h"

namespace coterie {
namespace {

struct Entrant {
  std::string_view name;
  Consensus consensus;
  Remarks remarks;
};

struct Placing {
  const Entrant* entrant;
  const Partition* partition;
  double anmi;
};

bool fits(const ConsensusFunction& function, const Ensemble& ensemble) {
  // Beyond this, those that are not linear would take most of the time even where they have the memory.
  constexpr Index kMostForPairs = 10'000;
  return function.most_objects == nullptr ||
         (ensemble.objects() <= kMostForPairs && ensemble.objects() <= function.most_objects(ensemble));
}

std::vector<Entrant> run_all(const Ensemble& ensemble, const ConsensusOptions& options, Remarks& remarks) {
  std::vector<Entrant> entrants;
  std::vector<std::string> left_out;
  for (const ConsensusFunction& function : consensus_functions()) {
    if (function.run == best_consensus) continue;
    if (!fits(function, ensemble)) {
      left_out.emplace_back(function.name);
      continue;
    }
    try {
      Entrant entrant{.name = function.name};
      entrant.consensus = function.run(ensemble, options, entrant.remarks);
      entrants.push_back(std::move(entrant));
    } catch (const InputError& refusal) {
      remarks.note(format_text("The consensus function '{}' was left out: {}.", function.name, refusal.what()));
    }
  }
  if (!left_out.empty()) {
    remarks.note(format_text("These consensus functions were left out, as {} objects are too many for them: {}.",
                             ensemble.objects(), join(left_out)));
  }
  return entrants;
}

/// By falling ANMI, those with fewer than `enough` clusters last.
std::vector<Placing> rank(const Ensemble& ensemble, const std::vector<Entrant>& entrants, Index position,
                          Index enough) {
  std::vector<Placing> placings;
  for (const Entrant& entrant : entrants) {
    const Partition& partition = entrant.consensus.partitions[position];
    placings.push_back({&entrant, &partition, anmi(ensemble, partition)});
  }
  std::ranges::stable_sort(placings, std::greater(), [&](const Placing& placing) {
    return std::pair(std::min<Index>(placing.partition->k(), enough), placing.anmi);
  });
  return placings;
}

void tell_the_outcome(const std::vector<Placing>& placings, Remarks& remarks) {
  const Placing& winner = placings.front();
  std::vector<double> agreements;
  std::vector<std::string> others;
  for (const Placing& placing : std::span(placings).subspan(1)) {
    const bool same = *placing.partition == *winner.partition;
    agreements.push_back(same ? 1 : compare(*winner.partition, *placing.partition, "adjusted_rand"));
    others.push_back(format_text("{} {:.3f} ({:.2f})", placing.entrant->name, placing.anmi, agreements.back()));
  }
  std::ranges::sort(agreements);
  const double median = agreements[agreements.size() / 2];
  remarks.note(
      format_text("Of {} consensus functions '{}' won, with an ANMI of {:.3f}. {} of the others found the same "
                  "clusters; their median adjusted Rand index with it is {:.2f}.",
                  placings.size(), winner.entrant->name, winner.anmi, std::ranges::count(agreements, 1.0), median));
  remarks.note(format_text("The others' ANMI (and adjusted Rand index with the winner): {}.", join(others)));
  if (median < 0.5) {
    remarks.warn("The consensus functions disagree widely, so the members do not settle on one such partition.");
  }
}

}  // namespace

Consensus best_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks& remarks) {
  const std::vector<Entrant> entrants = run_all(ensemble, options, remarks);
  // More clusters than this could only part objects that the members cannot tell apart.
  const Index distinct = std::ssize(distinct_rows(ensemble).firsts);
  return for_each_k(options, [&](int k, Random, Remarks& own) {
    const std::vector<Placing> placings = rank(ensemble, entrants, k - options.k.least, distinct);
    tell_the_outcome(placings, own);
    const Entrant& winner = *placings.front().entrant;
    own.add(winner.remarks);
    if (winner.consensus.remarks.contains(k)) own.add(winner.consensus.remarks.at(k));
    return *placings.front().partition;
  });
}

}  // namespace coterie
