#include "coterie/select_k/monti_rules.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "coterie/base/message.h"
#include "coterie/methods/monti/monti.h"
#include "coterie/methods/monti/monti_scores.h"
#include "coterie/simulate/copula.h"

namespace coterie {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

std::vector<Candidate> run_for_scores(const Plan& subsampling, const Objects& objects) {
  Remarks ignored;
  const MemberJobs jobs = subsampling.method->member_jobs(subsampling, objects, ignored);
  std::vector<Candidate> candidates = candidates_by_k(subsampling, Ensemble(fit_members(jobs, 0, jobs.count)));
  score_consensus(candidates, subsampling, ignored);
  return candidates;
}

void provide_scores(const KChoice& choice) {
  if (choice.candidates.front().stability) return;
  std::vector<Candidate> scored =
      run_for_scores(subsampling_plan(choice.plan, *choice.objects, choice.remarks), *choice.objects);
  for (std::size_t i = 0; i < scored.size(); ++i) choice.candidates[i].scores.merge(scored[i].scores);
}

/// The clusters that are more than a few outliers.
Index sizeable_clusters(const Partition& partition) {
  const Index min_size = std::max<Index>(3, partition.size() / (Index{10} * partition.k()));
  return std::ranges::count_if(partition.cluster_sizes(), [&](Index size) { return size >= min_size; });
}

/// Ranks k by falling merit. Several k can be perfectly stable, as when groups have subgroups or an outlier splits off,
/// so a tie goes to the smallest k with the most sizeable clusters. One cluster is stable on any data, and so are
/// clusters of single objects; so k runs from 2 to a third of the objects, if the range allows.
template <class Merit>
KRanking rank_by_merit(const std::vector<Candidate>& candidates, Index objects, Remarks& remarks, Merit merit) {
  const int min_k = std::max(2, candidates.front().k);
  const Index max_k = std::max<Index>(min_k, max_k_for_subsamples(objects));
  if (max_k < candidates.back().k) {
    remarks.note("k_range_cut",
                 message("On so few objects any k above {} looks stable, so those were not considered.", max_k));
  }
  std::map<int, std::pair<double, Index>> merits;
  KRanking ranking;
  for (const Candidate& candidate : candidates) {
    if (candidate.k < min_k || candidate.k > max_k || std::isnan(merit(candidate))) continue;
    merits[candidate.k] = {merit(candidate), sizeable_clusters(candidate.partition)};
    ranking.push_back(candidate.k);
  }
  std::ranges::stable_sort(ranking, std::greater(), [&](int k) { return merits.at(k); });
  return ranking.empty() ? KRanking{min_k} : ranking;
}

template <class Merit>
KRanking rank_by_merit(const KChoice& choice, Merit merit) {
  return rank_by_merit(choice.candidates, choice.objects->size(), choice.remarks, merit);
}

double adjusted_pac(const Candidate& candidate) {
  constexpr double kPenalty = 0.06;
  const Partition& partition = candidate.partition;
  const double min_size = std::max(3.0, std::sqrt(static_cast<double>(partition.size())) / 2);
  const Index small = std::ranges::count_if(partition.cluster_sizes(),
                                            [&](Index size) { return static_cast<double>(size) < min_size; });
  // The area under the CDF is one less the mean consensus, which it gives to the nearest hundredth.
  const double mean = std::max(0.005, 1 - candidate.scores.at("area"));
  const double ambiguity = candidate.scores.at("pac") / (4 * mean * (1 - mean));
  return ambiguity + (kPenalty * static_cast<double>(small)) + (partition.k() - small < 2 ? 1 : 0);
}

/// A row for each feature. Correlations between objects need the features' means, which the encoded ones have lost.
Matrix<float> scaled_features(const Objects& objects) {
  const Table table = objects.encoding.scaled(objects.table);
  Matrix<float> features(std::ssize(table.columns), objects.size());
  for (Index j = 0; j < features.rows(); ++j) {
    for (Index i = 0; i < features.columns(); ++i) features(j, i) = static_cast<float>(table.columns[j].values[i]);
  }
  return features;
}

Objects objects_of(const Matrix<float>& features) {
  Table table;
  for (Index j = 0; j < features.rows(); ++j) {
    table.columns.push_back({.values = std::vector<double>(features.row(j).begin(), features.row(j).end())});
  }
  Encoding encoding = Encoding::fit(table, Scale::none);
  return {std::move(table), std::move(encoding)};
}

double log_entropy(const Candidate& candidate) { return std::log(std::max(candidate.scores.at("entropy"), 1e-4)); }

void record_rcsi(Candidate& candidate, std::span<const double> references) {
  const auto count = static_cast<double>(references.size());
  const double own = log_entropy(candidate);
  double mean = 0;
  double squares = 0;
  double as_stable = 0;
  for (const double reference : references) mean += reference / count;
  for (const double reference : references) {
    squares += (reference - mean) * (reference - mean);
    as_stable += reference <= own ? 1 : 0;
  }
  candidate.scores["rcsi"] = mean - own;
  candidate.scores["rcsi-error"] = std::sqrt(squares / (count - 1) / count);
  candidate.scores["rcsi-p"] = (1 + as_stable) / (1 + count);
}

}  // namespace

KRanking by_pac(const KChoice& choice) {
  provide_scores(choice);
  return rank_by_merit(choice, [](const Candidate& candidate) { return -candidate.scores.at("pac"); });
}

KRanking by_adjusted_pac(const KChoice& choice) {
  provide_scores(choice);
  return rank_by_adjusted_pac(choice.candidates, choice.objects->size(), choice.remarks);
}

KRanking rank_by_adjusted_pac(std::vector<Candidate>& candidates, Index objects, Remarks& remarks) {
  for (Candidate& candidate : candidates) candidate.scores["adjusted-pac"] = adjusted_pac(candidate);
  return rank_by_merit(candidates, objects, remarks,
                       [](const Candidate& candidate) { return -candidate.scores.at("adjusted-pac"); });
}

KRanking by_delta_area(const KChoice& choice) {
  provide_scores(choice);
  KRanking ranking = rank_by_merit(choice, [&](const Candidate& candidate) {
    if (candidate.k == choice.candidates.back().k) return -1.0;
    // Gains under 1% are all alike, so that chance among them makes no elbow.
    double later = 0.01;
    for (const Candidate& other : choice.candidates) {
      if (other.k > candidate.k) later = std::max(later, other.scores.at("delta-area"));
    }
    return candidate.scores.at("delta-area") / later;
  });
  // The last k has no gains after it to compare with, so it is no runner-up.
  if (ranking.front() != choice.plan.k.most) std::erase(ranking, choice.plan.k.most);
  return ranking;
}

void check_rcsi(const Plan& plan, const Table& table) {
  if (plan.k_selection->null_tables == 0)
    throw InputError("options_conflict", message("{} needs reference tables, so {} cannot be 0",
                                                 option("k_rule", "rcsi"), option("null_tables")));
  if (table.columns.empty() || usual_distance(table) != "euclidean") {
    throw InputError("needs_numbers",
                     message("{} draws Gaussian references, so it needs a table of plain numbers; use {}",
                             option("k_rule", "rcsi"), option("k_rule", "pac")));
  }
}

Job rcsi_job(const Plan& plan, const Objects& objects) {
  Remarks repeated;
  const auto features = std::make_shared<const Matrix<float>>(scaled_features(objects));
  // The reference looks into the features, so the job keeps both.
  return [subsampling = subsampling_plan(plan, objects, repeated), features, chances = objects.table.chances,
          reference = GaussianReference(*features)](Index table) {
    Objects drawn = objects_of(reference.draw(Random(subsampling.seed).branch("rcsi", table)));
    drawn.table.chances = chances;
    JobOutput output;
    for (const Candidate& candidate : run_for_scores(subsampling, drawn))
      output.numbers.push_back(log_entropy(candidate));
    return output;
  };
}

KRanking by_rcsi(const KChoice& choice) {
  provide_scores(choice);
  Matrix<double> entropies(std::ssize(choice.candidates), choice.plan.k_selection->null_tables);
  const std::vector<JobOutput> tables = run_jobs("rcsi", choice.plan, {Batch::Kind::rcsi}, *choice.objects,
                                                 entropies.columns(), rcsi_job(choice.plan, *choice.objects));
  for (Index table = 0; table < entropies.columns(); ++table) {
    for (Index i = 0; i < entropies.rows(); ++i) entropies(i, table) = tables[table].numbers[i];
  }
  for (Index i = 0; i < entropies.rows(); ++i) record_rcsi(choice.candidates[i], entropies.row(i));
  return rank_by_merit(choice, [](const Candidate& candidate) {
    // Only the floor under the entropy keeps the index of a perfect consensus finite, and it should rank nothing.
    return candidate.scores.at("entropy") == 0 ? kInfinity : candidate.scores.at("rcsi");
  });
}

}  // namespace coterie
