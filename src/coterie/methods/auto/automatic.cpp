// The default. No one clusterer suits every table, and a plain vote drowns the few members that suit this one.
// So it tries many clusterers, scalings and settings on a sample, judges each partition without labels, and gives
// the ensemble's seats to the best. Only those label all the objects. docs/default.md has the details.

#include "coterie/methods/auto/automatic.h"

#include <algorithm>
#include <map>

#include "coterie/base/parallel.h"
#include "coterie/base/text.h"

#include "coterie/config/recipe_fields.h"
#include "coterie/ensemble/feature_bases.h"
#include "coterie/methods/auto/automatic_audition.h"
#include "coterie/methods/generation.h"

namespace coterie {
namespace {

using Names = std::vector<std::string>;

constexpr Index kTrialsPerSeat = 5;

/// With fewer rows a cluster, covariances and neighbour graphs are mostly noise.
constexpr Index kRowsToShowAShape = 10;
constexpr int kRounds = 20;

/// Above this, mixtures and spectra cost too much.
constexpr int kMostClusters = 200;

/// What in the request rules trials out; empty if nothing does.
std::string bar_to_trials(const Recipe& recipe, const Table& table) {
  if (table.columns.empty()) return "ready-made dissimilarities";
  if (recipe.base && !std::ranges::all_of(*recipe.base, is_trial_base))
    return format_text("--base {}", join(*recipe.base, ","));
  if (recipe.distance && !recipe.base) return "--distance";
  if (recipe.heuristics) return "--heuristics";
  if (recipe.resampling) return "--resampling";
  if (recipe.member_k) return "--member-k";
  if (recipe.random_k) return "--random-k";
  return recipe.k->most > kMostClusters ? format_text("more than {} clusters", kMostClusters) : "";
}

/// Where trials cannot be judged, the winner is a matter of luck, and a plain vote of many members does better.
void complete_for_few_rows(Recipe& recipe, const Table& table, Remarks& remarks) {
  remarks.note(format_text(
      "With under {} rows a cluster no shape can be told, so the members are all k-means, on random features.",
      kRowsToShowAShape));
  const int k = recipe.k->most;
  complete_members(recipe,
                   {.scale = "range",
                    .members = 500,
                    .base = {{"kmeans"}},
                    .heuristics = {{"features", "random-k"}},
                    .random_k = {{std::max(2, k / 2), 2 * k}}},
                   table, remarks);
  fill_blanks(recipe, {.consensus = "average"});
}

void complete_auto(Recipe& recipe, const Table& table, Remarks& remarks) {
  if (const std::string bar = bar_to_trials(recipe, table); !bar.empty()) {
    remarks.note(
        format_text("With {}, the preset auto does not try clusterers out and keep the best: it grows a plain "
                    "ensemble, which is often less accurate.",
                    bar));
    complete_members(
        recipe, {.scale = "standard", .members = 100, .base = {{"kmeans"}}, .heuristics = {{"subsample", "random-k"}}},
        table, remarks);
  } else if (!recipe.base && recipe.k->is_single() && table.rows() < kRowsToShowAShape * recipe.k->most) {
    complete_for_few_rows(recipe, table, remarks);
  } else {
    fill_blanks(recipe,
                {.scale = "auto", .members = 24, .base = {{"kmeans", "gaussian", "spectral", "paris", "genie"}}});
  }
  const bool by_features = !table.columns.empty() && !recipe.distance && recipe.k->most <= kMostClusters;
  fill_blanks(recipe, {.consensus = "hbgf", .restarts = 3, .k_rule = by_features ? "auto" : "silhouette"});
}

/// The greatest k that a trial serves. A fit's cost grows with k, so in a range the larger k get fewer trials.
int reach_of(Index number, Index trials, KRange k) {
  constexpr Index kAllServe = 5;
  if (5 * number < trials) return k.most;
  return static_cast<int>(std::min<Index>(k.most, std::max<Index>(kAllServe, k.least) * trials / (number + 1)));
}

std::vector<Trial> run_trials(const Recipe& recipe, const Survey& survey, Remarks& remarks) {
  // Mixtures differ most among themselves, so they get two turns.
  Names turns = *recipe.base;
  if (std::count(turns.begin(), turns.end(), "gaussian") == 1) turns.emplace_back("gaussian");
  std::vector<Trial> trials(
      std::clamp<Index>(kTrialsPerSeat * *recipe.members, std::ssize(turns), Ensemble::kMostMembers));
  parallel_for("trials", std::ssize(trials), [&](Index t) {
    const KRange k{recipe.k->least, reach_of(t, std::ssize(trials), *recipe.k)};
    trials[t] =
        run_trial(survey, turns, t, k, recipe.max_rounds.value_or(kRounds), Random(*recipe.seed).branch("trial", t));
  });
  const Index failed = std::count_if(trials.begin(), trials.end(), [](const Trial& t) { return t.fits.empty(); });
  if (failed > 0)
    remarks.note(format_text("{} of the {} trial clusterings failed, and were dropped.", failed, trials.size()));
  return trials;
}

void note_noise(const Survey& survey, Remarks& remarks) {
  constexpr std::size_t kMostNamed = 6;
  if (survey.noise().empty()) return;
  Names names;
  for (const Index j : std::span(survey.noise()).first(std::min(kMostNamed, survey.noise().size()))) {
    names.push_back(format_text("'{}'", survey.sample().table.columns[j].name));
  }
  if (survey.noise().size() > names.size()) names.emplace_back("...");
  remarks.note(format_text("Left out {} with no sign of groups and no relation to any other: {}.",
                           count_of(std::ssize(survey.noise()), "feature"), join(names)));
}

/// The trials and their outcome. Every machine that shares a run comes to the same one.
struct Audition {
  Survey survey;
  std::vector<Trial> trials;
  std::vector<std::vector<Entrant>> seats;  ///< For each k.

  Audition(const Recipe& recipe, const Objects& objects, Remarks& remarks)
      : survey(recipe, objects),
        trials(run_trials(recipe, survey, remarks)),
        seats(recipe.k->most - recipe.k->least + 1) {
    note_noise(survey, remarks);
    const double least_size = recipe.min_cluster_size.value_or(0) * static_cast<double>(survey.sample().size()) /
                              static_cast<double>(objects.size());
    parallel_for(std::ssize(seats), [&](Index i) {
      seats[i] =
          share_seats(rank_trials(survey, trials, recipe.k->least + static_cast<int>(i), least_size), *recipe.members);
    });
  }

  [[nodiscard]] Labeling grow(const Entrant& entrant, int k, const Objects& objects, Random random) const {
    const Trial& trial = trials[entrant.trial];
    const auto member = std::make_shared<Member>(trial.member(k));
    member->evidence = {entrant.score, entrant.agreement};
    if (survey.covers_all()) return Labeling(trial.labels(k), member);
    refine(*member, trial, objects, random);
    return Labeling(label_by_features(*member, objects), member);
  }
};

Growth auto_growth(const Recipe& recipe, const Objects& objects, Remarks& remarks) {
  if (!holds_trials(recipe)) return growth_by_heuristics(recipe, objects, remarks);
  return {*recipe.members, [&, audition = std::make_shared<const Audition>(recipe, objects, remarks)](Index seat) {
            std::vector<Labeling> members;
            for (int k = recipe.k->least; k <= recipe.k->most; ++k) {
              const std::vector<Entrant>& seats = audition->seats[k - recipe.k->least];
              if (seats.empty()) continue;
              members.push_back(audition->grow(seats[seat], k, objects, Random(*recipe.seed).branch("member", seat)));
            }
            return members;
          }};
}

std::vector<Candidate> propose_auto(const Recipe& recipe, const Ensemble& members, Remarks& remarks) {
  if (!holds_trials(recipe)) return propose_by_consensus(recipe, members, remarks);
  std::vector<Candidate> candidates(recipe.k->most - recipe.k->least + 1);
  std::vector<Remarks> remarks_by_k(candidates.size());
  parallel_for("consensus", std::ssize(candidates), [&](Index i) {
    Recipe one = recipe;
    one.k = recipe.k->least + static_cast<int>(i);
    std::vector<Labeling> own;
    std::copy_if(members.begin(), members.end(), std::back_inserter(own),
                 [&](const Labeling& labeling) { return labeling.member() && labeling.member()->k == one.k->least; });
    if (own.empty()) refuse("no member could form {}", count_of(one.k->least, "cluster"));
    candidates[i] = std::move(propose_by_consensus(one, Ensemble(std::move(own)), remarks_by_k[i]).front());
  });
  for (const Remarks& some : remarks_by_k) remarks.add(some);
  return candidates;
}

std::string_view in_words(const std::string& base) {
  if (base == "kmeans") return "k-means (round groups)";
  if (base == "gaussian") return "Gaussian mixtures (elliptical groups that may overlap)";
  if (base == "spectral") return "spectral (connected shapes)";
  return base == "genie" ? "Genie linkage (shapes with gaps between them)" : "Paris linkage (densely linked groups)";
}

void describe(const Recipe& recipe, const Ensemble& members, Remarks& remarks) {
  if (!holds_trials(recipe)) return;
  std::map<std::string, Index> seats;
  for (const Labeling& labeling : members) ++seats[labeling.member()->base];
  std::vector<std::pair<std::string, Index>> ranked(seats.begin(), seats.end());
  std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  Names parts;
  for (const auto& [base, count] : ranked) parts.push_back(format_text("{} by {}", count, in_words(base)));
  remarks.note(
      format_text("Of many trial clusterings, kept those that suit this table best. The members: {}.", join(parts)));
}

}  // namespace

bool holds_trials(const Recipe& recipe) { return recipe.preset == "auto" && !recipe.heuristics; }

constexpr Preset kAutomatic{.name = "auto",
                            .complete = complete_auto,
                            .growth = auto_growth,
                            .propose = propose_auto,
                            .default_k = {2, 40},
                            .describe = describe};

}  // namespace coterie
