#include "coterie/pipeline/reruns.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/pipeline/prepare.h"
#include "coterie/pipeline/repeatability.h"
#include "coterie/pipeline/solve.h"
#include "coterie/transform/selection.h"

namespace coterie {
namespace {

/// Five runs in a row leave out different fifths of the objects, so that all are drawn equally often.
std::vector<Index> subsample_of_run(Index objects, Index run, const Random& random) {
  constexpr Index kParts = 5;
  static_assert(kStabilityShare == (kParts - 1.0) / kParts);
  std::vector<Index> drawn = iota(objects);
  random.branch("order", run / kParts).shuffle(drawn);
  const Index part = run % kParts;
  drawn.erase(drawn.begin() + (objects * part / kParts), drawn.begin() + (objects * (part + 1) / kParts));
  std::ranges::sort(drawn);
  return drawn;
}

/// The rows that have a value, outliers included, since a rerun sets its own aside.
std::vector<Index> rows_to_draw_from(const Table& table, const Problem& problem) {
  if (problem.outlier_scores.empty() && !problem.rows.empty()) {
    std::vector<Index> rows = problem.rows;
    for (const Stray& stray : problem.strays) rows.push_back(stray.row);
    std::ranges::sort(rows);
    return rows;
  }
  std::vector<Index> rows = iota(table.rows());
  if (!problem.outlier_scores.empty())
    std::erase_if(rows, [&](Index row) { return std::isnan(problem.outlier_scores[row]); });
  return rows;
}

SubsampleRun rerun(const Table& table, const Problem& problem, const RunOptions& options, Index run, Index max_rows) {
  const Random random = Random(problem.plan.seed).branch("stability");
  const std::vector<Index> all = rows_to_draw_from(table, problem);
  std::vector<Index> rows = subsample_of_run(std::ssize(all), run, random);
  const double share =
      kStabilityShare * std::min(1.0, static_cast<double>(max_rows) / static_cast<double>(rows.size()));
  rows = picked(rows, random.branch("fewer rows", run).sample(std::ssize(rows), max_rows));
  Recipe recipe = problem.plan.recipe();
  recipe.seed = random.branch("seed", run).bits();
  if (recipe.min_cluster_size)
    recipe.min_cluster_size = static_cast<int>(std::lround(share * *recipe.min_cluster_size));
  if (recipe.item_chances) {
    std::vector<double> chances(rows.size());
    std::ranges::transform(rows, chances.begin(), [&](Index object) { return (*recipe.item_chances)[object]; });
    recipe.item_chances = std::move(chances);
  }
  for (Index& row : rows) row = all[row];
  Table subsample = table.select(rows);
  subsample.truth.reset();
  Problem part = prepare(subsample, recipe, options);
  part.plan = part.plan.for_inner_run();
  return {std::move(rows), solve(subsample, part).partition};
}

/// Small runs share the threads best side by side. Large ones run one after another, to stay within the memory budget,
/// and so do those whose jobs go to an executor.
bool reruns_in_parallel(const Table& table, const Problem& problem) {
  constexpr Index kMaxObjects = 2000;
  constexpr Index kMaxCells = 1'000'000;
  const Index objects = problem.objects.size();
  return !problem.plan.executor && problem.plan.stability_runs > 1 && objects <= kMaxObjects &&
         objects * std::max(table.features(), problem.objects.encoding.features()) <= kMaxCells;
}

void warn_of_unstable_clusters(Result& result) {
  constexpr Index kMaxNamed = 10;
  const SubsampleStability& stability = *result.stability;
  const std::vector<double> means = stability.clusters();
  Message named;
  Index unstable = 0;
  for (Index c = 0; c < std::ssize(means); ++c) {
    if (!(means[c] < kUnstableJaccard) || ++unstable > kMaxNamed) continue;
    named += message("{}{} ({:.2f})", unstable == 1 ? "" : ", ", ClusterRef{c}, means[c]);
  }
  if (unstable == 0) return;
  if (unstable > kMaxNamed) named += format_text(" and {} more", unstable - kMaxNamed);
  // A rerun with another k splits or joins even the clusters that are well apart.
  const int k = result.partition.k();
  const double same_k = stability.k_shares()[k];
  const Message advice = !result.k_ranking.empty() && same_k < 0.5
                             ? message(
                                   "Only {:.0f}% of the reruns chose {} clusters, which may be the whole cause. To "
                                   "test the clusters apart from their number, run again with {}.",
                                   100 * same_k, k, option("k", k))
                             : message("Do not rely on {}.", unstable == 1 ? "it" : "them");
  result.remarks.warn(
      "unstable_in_subsamples",
      message("{} did not come back in the reruns on subsamples. The mean Jaccard index is under {} for "
              "cluster{} {}. {}",
              count_of(unstable, "cluster"), kUnstableJaccard, unstable == 1 ? "" : "s", named, advice));
}

}  // namespace

void rerun_on_subsamples(const Table& table, const Problem& problem, const RunOptions& options, Result& result) {
  // One member shows nothing of the repeatability, so a few small reruns must.
  constexpr Index kRunsOfOneMember = 3;
  const bool is_asked = problem.plan.stability_runs > 0;
  if (!is_asked && !std::isnan(result.repeatability.overall)) return;
  const Index count = is_asked ? problem.plan.stability_runs : kRunsOfOneMember;
  const Index max_rows = is_asked ? table.rows() : std::max(400, 20 * result.chosen_k);
  std::vector<SubsampleRun> runs(count);
  std::vector<std::optional<InputError>> failures(count);
  const auto attempt = [&](Index run) {
    // A subsample may have too few distinct rows for the request, which must not cost the user the main result.
    try {
      runs[run] = rerun(table, problem, options, run, max_rows);
    } catch (const InputError& error) {
      failures[run] = error;
    }
  };
  if (reruns_in_parallel(table, problem)) {
    parallel_for("reruns", count, attempt);
  } else {
    for (Index run = 0; run < count; ++run) {
      report_progress("reruns", run, count);
      attempt(run);
    }
  }
  std::erase(failures, std::nullopt);
  std::erase_if(runs, [](const SubsampleRun& run) { return run.objects.empty(); });
  if (!runs.empty()) result.repeatability = measure_repeatability(result.partition, runs);
  if (!is_asked) return;
  if (!failures.empty()) {
    result.remarks.warn("subsamples_failed", message("{} of the {} for {} could not be clustered: {}.", failures.size(),
                                                     count_of(count, "subsample"), option("stability"),
                                                     failures.front()->diagnostic().message));
  }
  if (runs.empty()) return;
  result.stability = subsample_stability(result.partition, runs);
  warn_of_unstable_clusters(result);
}

}  // namespace coterie
