// The default. No one clusterer suits every table, and a plain vote drowns the few members that suit this one.
// So it tries many clusterers, scalings and settings on a sample, judges each partition without labels, and gives
// the ensemble's seats to the best. Only those label all the objects. docs/default.md has the details.

#include "coterie/methods/auto/automatic.h"

#include <algorithm>
#include <map>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/prose.h"
#include "coterie/methods/auto/automatic_audition.h"
#include "coterie/methods/bases.h"
#include "coterie/methods/heuristic_defaults.h"
#include "coterie/methods/heuristic_ensemble.h"
#include "coterie/methods/preset.h"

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
Message bar_to_trials(const Recipe& recipe, const Table& table) {
  if (table.columns.empty()) return "ready-made dissimilarities";
  if (recipe.base && !std::ranges::all_of(*recipe.base, is_trial_base))
    return message("{}", option("base", join(*recipe.base, ",")));
  if (recipe.distance && !recipe.base) return message("{}", option("distance"));
  if (recipe.heuristics) return message("{}", option("heuristics"));
  if (recipe.resampling) return message("{}", option("resampling"));
  if (recipe.member_k) return message("{}", option("member_k"));
  if (recipe.random_k) return message("{}", option("random_k"));
  return recipe.k->most > kMostClusters ? message("more than {} clusters", kMostClusters) : Message();
}

/// Where trials cannot be judged, the winner is a matter of luck, and a plain vote of many members does better.
void complete_for_few_rows(Recipe& recipe, const Table& table, Remarks& remarks) {
  remarks.note(
      "few_rows_per_cluster",
      message("With under {} rows a cluster no shape can be told, so the members are all k-means, on random features.",
              kRowsToShowAShape));
  const int k = recipe.k->most;
  complete_heuristic_ensemble(recipe,
                              {.scale = "range",
                               .members = 500,
                               .base = {"kmeans"},
                               .heuristics = {"features", "random-k"},
                               .random_k = {std::max(2, k / 2), 2 * k}},
                              table, remarks);
  set_default(recipe.consensus, "average");
}

void complete_auto(Recipe& recipe, const Table& table, Remarks& remarks) {
  if (const Message bar = bar_to_trials(recipe, table); !bar.empty()) {
    remarks.note("plain_ensemble", message("With {}, the preset auto does not try clusterers out and keep the best: it "
                                           "fits a plain ensemble, which is often less accurate.",
                                           bar));
    complete_heuristic_ensemble(
        recipe, {.scale = "standard", .members = 100, .base = {"kmeans"}, .heuristics = {"subsample", "random-k"}},
        table, remarks);
  } else if (!recipe.base && recipe.k->is_single() && table.rows() < kRowsToShowAShape * recipe.k->most) {
    complete_for_few_rows(recipe, table, remarks);
  } else {
    set_default(recipe.scale, "auto");
    set_default(recipe.members, 24);
    set_default(recipe.base, {"kmeans", "gaussian", "spectral", "paris", "genie"});
    set_default(recipe.max_rounds, kRounds);
  }
  const bool by_features = !table.columns.empty() && !recipe.distance && recipe.k->most <= kMostClusters;
  set_default(recipe.consensus, "hbgf");
  set_default(recipe.restarts, 3);
  set_default(recipe.k_rule, by_features ? "auto" : "silhouette");
}

struct TrialSettings {
  Names bases;
  int max_rounds = 0;
};

/// The greatest k that a trial serves. A fit's cost grows with k, so in a range the larger k get fewer trials.
int reach_of(Index number, Index trials, KRange k) {
  constexpr Index kAllServe = 5;
  if (5 * number < trials) return k.most;
  return static_cast<int>(std::min<Index>(k.most, std::max<Index>(kAllServe, k.least) * trials / (number + 1)));
}

std::vector<Trial> run_trials(const Plan& plan, const TrialSettings& settings, const Survey& survey, Remarks& remarks) {
  // Mixtures differ most among themselves, so they get two turns.
  Names turns = settings.bases;
  if (std::count(turns.begin(), turns.end(), "gaussian") == 1) turns.emplace_back("gaussian");
  std::vector<Trial> trials(
      std::clamp<Index>(kTrialsPerSeat * plan.members, std::ssize(turns), Ensemble::kMostMembers));
  parallel_for("trials", std::ssize(trials), [&](Index t) {
    const KRange k{plan.k.least, reach_of(t, std::ssize(trials), plan.k)};
    trials[t] = run_trial(survey, turns, t, k, settings.max_rounds, Random(plan.seed).branch("trial", t));
  });
  const Index failed = std::count_if(trials.begin(), trials.end(), [](const Trial& t) { return t.fits.empty(); });
  if (failed > 0)
    remarks.note("trials_failed",
                 message("{} of the {} trial clusterings failed, and were dropped.", failed, trials.size()));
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
  remarks.note("noise_features", message("Left out {} with no sign of groups and no relation to any other: {}.",
                                         count_of(std::ssize(survey.noise()), "feature"), join(names)));
}

/// The trials and their outcome. Every machine that shares a run comes to the same one.
struct Audition {
  Survey survey;
  std::vector<Trial> trials;
  std::vector<std::vector<Entrant>> seats;  ///< For each k.

  Audition(const Plan& plan, const TrialSettings& settings, const Objects& objects, Remarks& remarks)
      : survey(plan, objects),
        trials(run_trials(plan, settings, survey, remarks)),
        seats(plan.k.most - plan.k.least + 1) {
    note_noise(survey, remarks);
    const double least_size =
        plan.min_cluster_size * static_cast<double>(survey.sample().size()) / static_cast<double>(objects.size());
    parallel_for(std::ssize(seats), [&](Index i) {
      seats[i] = share_seats(rank_trials(survey, trials, plan.k.least + static_cast<int>(i), least_size), plan.members);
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

class SelectedTrials final : public Method {
 public:
  /// A recipe of release 0.1.0 leaves the default of `max_rounds` out.
  explicit SelectedTrials(const Recipe& recipe)
      : settings_{required(recipe.base), recipe.max_rounds.value_or(kRounds)} {}

  void check(const Plan& plan, const Table&) const override { check_members_for_each_k(plan.members, plan.k); }

  [[nodiscard]] MemberJobs member_jobs(const Plan& plan, const Objects& objects, Remarks& remarks) const override {
    const auto audition = std::make_shared<const Audition>(plan, settings_, objects, remarks);
    return {plan.members, [&plan, &objects, audition](Index seat) {
              std::vector<Labeling> members;
              for (int k = plan.k.least; k <= plan.k.most; ++k) {
                const std::vector<Entrant>& seats = audition->seats[k - plan.k.least];
                if (seats.empty()) continue;
                members.push_back(audition->grow(seats[seat], k, objects, Random(plan.seed).branch("member", seat)));
              }
              return members;
            }};
  }

  [[nodiscard]] std::vector<Candidate> propose(const Plan& plan, const Ensemble& members,
                                               Remarks& remarks) const override {
    std::vector<Candidate> candidates(plan.k.most - plan.k.least + 1);
    std::vector<Remarks> remarks_by_k(candidates.size());
    parallel_for("consensus", std::ssize(candidates), [&](Index i) {
      const int k = plan.k.least + static_cast<int>(i);
      std::vector<Labeling> own;
      std::copy_if(members.begin(), members.end(), std::back_inserter(own),
                   [&](const Labeling& labeling) { return labeling.member() && labeling.member()->k == k; });
      if (own.empty()) throw InputError("no_member_for_k", message("no member could form {}", count_of(k, "cluster")));
      candidates[i] = std::move(propose_by_consensus(plan, k, Ensemble(std::move(own)), remarks_by_k[i]).front());
    });
    for (const Remarks& some : remarks_by_k) remarks.add(some);
    return candidates;
  }

  [[nodiscard]] KRanking rank_k(const KChoice& choice) const override { return rank_k_by_borders(choice, true); }

  void finish(const Plan&, const Objects*, Result& result) const override {
    std::map<std::string, Index> seats;
    for (const Labeling& labeling : result.ensemble) ++seats[labeling.member()->base];
    std::vector<std::pair<std::string, Index>> ranked(seats.begin(), seats.end());
    std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
    Names parts;
    for (const auto& [name, count] : ranked) {
      const BaseClusterer& base = base_clusterer(name);
      parts.push_back(format_text("{} by {} ({})", count, base.description.words, base.suits));
    }
    result.remarks.note(
        "selected_members",
        message("Of many trial clusterings, kept those that suit this table best. The members: {}.", join(parts)));
  }

  [[nodiscard]] MethodText describe(const Plan& plan, Bibliography& bibliography) const override {
    const Bases bases(settings_.bases);
    return {
        format_text(
            "We ran many trial clusterings by {}, on varied {}subsets of the features and principal components, "
            "leaving out any unimodal or categorical feature unrelated to all others. Each trial was judged without "
            "labels, chiefly by the links between nearest neighbours that it cut and by its agreement with the "
            "others, and the best formed an ensemble of {}{}.",
            bases.describe(bibliography, "and"), plan.members_choose_scale ? "scalings, " : "",
            counted(plan.members, "clustering"), for_each_k_in_words(plan)),
        bases.describe_missing_values()};
  }

  [[nodiscard]] bool selects_members_for_each_k() const override { return true; }

 private:
  TrialSettings settings_;
};

/// `complete_auto` gives a recipe heuristics only where it rules trials out.
std::shared_ptr<const Method> auto_method(const Recipe& recipe) {
  if (recipe.heuristics) return heuristic_ensemble(recipe);
  return std::make_shared<const SelectedTrials>(recipe);
}

}  // namespace

Preset auto_preset() {
  // Members on distances get more clusters as the range of k widens, and the wide range would make them too fine.
  return {.name = "auto",
          .complete = complete_auto,
          .method = auto_method,
          .default_k = {2, 40},
          .default_k_on_dissimilarities = {2, 10}};
}

}  // namespace coterie
