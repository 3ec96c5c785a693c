#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "coterie/ensemble/objects.h"
#include "coterie/result/result.h"

namespace coterie {

/// The work of growing an ensemble, as independent jobs that may run in any order, on any thread or machine.
/// A job gives one member or several: none if it failed, one for each k under `monti`.
struct Growth {
  Index jobs = 0;
  std::function<std::vector<Labeling>(Index job)> grow;
};

/// A named method. Its file documents it.
struct Preset {
  std::string_view name;

  /// Fills the empty fields of a recipe whose values have been checked; the pipeline then fills any that all
  /// presets share. `k` is already set, from `default_k` if need be, and cut to what the rows allow. Refuses what
  /// the preset cannot do. The table is preprocessed. A complete recipe must come through unchanged.
  void (*complete)(Recipe& recipe, const Table& table, Remarks& remarks);

  /// The recipe and the objects outlive the growth.
  Growth (*growth)(const Recipe& recipe, const Objects& objects, Remarks& remarks);

  /// A candidate for each k of the recipe, from what the jobs gave, in their order. It needs no table, so that
  /// shards can be joined without one; their members carry only `base`, `k` and `evidence`.
  std::vector<Candidate> (*propose)(const Recipe& recipe, const Ensemble& members, Remarks& remarks);

  KRange default_k{2, 10};

  /// If given, notes in plain words what the members behind the answer are.
  void (*describe)(const Recipe& recipe, const Ensemble& members, Remarks& remarks) = nullptr;
};

[[nodiscard]] std::span<const Preset> presets();

/// The commonest way to propose: the recipe's consensus function on one ensemble, for every k.
[[nodiscard]] std::vector<Candidate> propose_by_consensus(const Recipe& recipe, const Ensemble& members,
                                                          Remarks& remarks);

extern const Preset kAutomatic;
extern const Preset kHadjitodorov;
extern const Preset kPelka;
extern const Preset kDeCarvalho;
extern const Preset kSingleMethod;
extern const Preset kMonti;

}  // namespace coterie
