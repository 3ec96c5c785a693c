// The members of the preset `monti`: one subsample a job, clustered for every k at once.

#include <algorithm>

#include "coterie/base/parallel.h"
#include "coterie/consensus/costs.h"
#include "coterie/data/weights.h"
#include "coterie/distance/profiles.h"
#include "coterie/ensemble/resampling.h"
#include "coterie/methods/distance_setup.h"
#include "coterie/methods/monti/monti.h"

namespace coterie {
namespace {

/// What chance decided for one job.
struct Subsample {
  const BaseClusterer* base = nullptr;
  std::vector<Index> rows;
  std::vector<Index> variables;  ///< Empty for all.
  std::vector<Index> exemplars;  ///< The positions in `rows` that a member keeps, to label new objects by.
  Random random;
};

/// A member, and its labels for the rows of its subsample.
struct SubsampleFit {
  Member member;
  std::vector<Label> labels;
};

std::vector<Index> draw(Index population, Index count, const std::vector<double>& weights, Random& random) {
  return weights.empty() ? random.sample(population, count) : weighted_sample(weights, count, random);
}

/// Gives the member the subsample's exemplars, and one object of each cluster that has none among them.
void keep_exemplars(SubsampleFit& fit, const Subsample& sample) {
  std::vector<char> covered(fit.member.k);
  const auto keep = [&](Index i) {
    fit.member.exemplars.push_back(sample.rows[i]);
    fit.member.exemplar_labels.push_back(fit.labels[i]);
    covered[fit.labels[i]] = 1;
  };
  fit.member.exemplars.reserve(sample.exemplars.size() + fit.member.k);
  fit.member.exemplar_labels.reserve(sample.exemplars.size() + fit.member.k);
  std::ranges::for_each(sample.exemplars, keep);
  for (Index i = 0; i < std::ssize(fit.labels); ++i) {
    if (covered[fit.labels[i]] == 0) keep(i);
  }
}

/// The members of one k keep 50,000 exemplars among them, whatever the size of the table.
Index exemplars_each(const Plan& plan) { return std::max(50, 50'000 / plan.members); }

bool fits_a_quarter_of_the_budget(Index objects) {
  return Index{sizeof(double)} * objects * objects <= memory_budget() / 4;
}

bool shares_one_matrix(const MontiSettings& settings, Index objects) {
  return settings.feature_share == 1 && fits_a_quarter_of_the_budget(objects);
}

/// A small matrix is measured faster at once than row by row.
bool is_measured_at_once(Index rows) { return rows <= 2000 && fits_a_quarter_of_the_budget(rows); }

class Subsampler {
 public:
  Subsampler(const MontiSettings& settings, const Plan& plan, const Objects& objects, Remarks& remarks)
      : settings_(settings), plan_(plan), objects_(objects), ks_(monti_ks(plan)) {
    const bool on_distances = settings.bases.any_on_distances();
    if (!on_distances && !is_correlation(plan)) return;
    space_ = metric_space_of(plan, objects, remarks);
    const Proximity& proximity = space_.proximities->front();
    if (!on_distances) proximity.metric->check_pairs(space_.table, remarks);
    if (!proximity.metric || (on_distances && shares_one_matrix(settings, objects.size())))
      whole_ = space_.among(proximity, {});
  }

  [[nodiscard]] std::vector<Labeling> fit(Index job) const {
    Subsample sample = draw_subsample(job);
    std::vector<SubsampleFit> fits;
    fits.reserve(ks_.most - ks_.least + 1);
    const auto proximities = space_.proximities ? space_.only(0, sample.variables) : nullptr;
    for (int k = ks_.least; k <= ks_.most; ++k) {
      fits.push_back({{.base = std::string(sample.base->name), .k = k, .proximities = proximities}});
    }
    if (sample.base->uses_distances()) {
      fit_distances(sample, proximities->front(), fits);
    } else {
      fit_features(sample, fits);
    }
    std::vector<Labeling> members;
    std::vector<Label> labels(objects_.size(), kNoLabel);
    for (SubsampleFit& fit : fits) {
      for (std::size_t i = 0; i < sample.rows.size(); ++i) labels[sample.rows[i]] = fit.labels[i];
      members.emplace_back(labels, std::make_shared<const Member>(std::move(fit.member)));
    }
    return members;
  }

 private:
  [[nodiscard]] Subsample draw_subsample(Index job) const {
    Subsample sample{.random = Random(plan_.seed).branch("member", job)};
    Random& random = sample.random;
    sample.base = &settings_.bases.draw(random);
    sample.rows = draw(objects_.size(), settings_.subsample_size(objects_.size()), objects_.table.chances, random);
    if (!objects_.table.weights.empty()) sample.rows = weighted_rows(objects_.table.weights, sample.rows, random);
    if (settings_.feature_share < 1) {
      const Index all = std::ssize(objects_.table.columns);
      const auto count = static_cast<Index>(settings_.feature_share * static_cast<double>(all));
      sample.variables =
          draw(all, std::max<Index>(count, is_correlation(plan_) ? 2 : 1), settings_.feature_weights, random);
    }
    sample.exemplars = random.sample(std::ssize(sample.rows), exemplars_each(plan_));
    return sample;
  }

  /// Under a correlation the clusterer sees standardised rows, and the member labels new objects by exemplars.
  void fit_features(Subsample& sample, std::vector<SubsampleFit>& fits) const {
    const bool correlates = is_correlation(plan_);
    Lens lens;
    if (!correlates) {
      lens.keep_variables(objects_, sample.variables);
      lens.draw_donors(objects_, sample.random);
    }
    const Tiles data = correlates ? profiles(space_.table, sample.rows, sample.variables,
                                             plan_.distance.metrics.front().name == "spearman")
                                  : lens.of_rows(objects_, sample.rows);
    std::vector<FeatureFit> by_k = sample.base->fit(data, ks_, {.max_rounds = settings_.max_rounds}, sample.random);
    for (std::size_t i = 0; i < fits.size(); ++i) {
      fits[i].labels = std::move(by_k[i].labels);
      if (correlates) {
        keep_exemplars(fits[i], sample);
      } else {
        fits[i].member.proximities.reset();
        fits[i].member.lens = lens;
        fits[i].member.parameters = std::move(by_k[i].parameters);
      }
    }
  }

  void fit_distances(const Subsample& sample, const Proximity& proximity, std::vector<SubsampleFit>& fits) const {
    const DistanceSource distances{[&] { return distance_matrix(proximity, sample.rows); },
                                   [&] { return distance_rows(proximity, sample.rows); }};
    const DistanceFitter fitter = sample.base->fit_distances(distances, ks_.most);
    for (SubsampleFit& fit : fits) {
      DistanceFit found = fitter(fit.member.k);
      fit.labels = std::move(found.labels);
      if (found.medoids.empty()) keep_exemplars(fit, sample);
      for (const Index medoid : found.medoids) {
        fit.member.exemplar_labels.push_back(static_cast<Label>(fit.member.exemplars.size()));
        fit.member.exemplars.push_back(sample.rows[medoid]);
      }
    }
  }

  [[nodiscard]] std::shared_ptr<const Matrix<double>> distance_matrix(const Proximity& proximity,
                                                                      const std::vector<Index>& rows) const {
    return whole_ ? std::make_shared<const Matrix<double>>(submatrix(*whole_, rows)) : space_.among(proximity, rows);
  }

  [[nodiscard]] Dissimilarities distance_rows(const Proximity& proximity, const std::vector<Index>& rows) const {
    if (whole_) return Dissimilarities::of(*whole_, rows);
    const Distances distances(*proximity.metric, {space_.table, rows});
    if (!is_measured_at_once(std::ssize(rows))) return distances.by_rows();
    return {std::ssize(rows), [matrix = distances.matrix()](Index i, std::span<double> row) {
              std::ranges::copy(matrix.row(i), row.begin());
            }};
  }

  const MontiSettings& settings_;
  const Plan& plan_;
  const Objects& objects_;
  KRange ks_;
  MetricSpace space_;                            ///< Empty if the members need only the features.
  std::shared_ptr<const Matrix<double>> whole_;  ///< The distances among all objects, if the jobs can share them.
};

}  // namespace

Footprint monti_footprint(const MontiSettings& settings, const Plan& plan, const Objects& objects) {
  const KRange range = monti_ks(plan);
  const double ks = range.most - range.least + 1;
  const double clusters = (range.least + range.most) / 2.0;
  const auto count = static_cast<double>(objects.size());
  const double scored = std::min(count, static_cast<double>(plan.method->max_objects_to_choose_k(plan)));
  const Index rows = settings.subsample_size(objects.size());
  const auto sample = static_cast<double>(rows);
  const double features = settings.feature_share * static_cast<double>(objects.features.features());

  const bool has_exemplars = settings.bases.any_on_distances() || is_correlation(plan);
  const double parameters = has_exemplars ? 12 * (std::min<double>(sample, exemplars_each(plan)) + clusters)
                                          : parameter_bytes(objects, features, clusters);
  const double own_metric = has_exemplars && settings.feature_share < 1 ? sizeof(Metric::Variable) * features : 0;
  const double final_pass = scored < count ? 2 * labeling_bytes(count, clusters) : 0;
  const double tree_and_item_consensus = ks * scored * (28 + (sizeof(double) * clusters));
  Footprint footprint{.kept_bytes = (plan.members * ((ks * labeling_bytes(scored, clusters)) + ((ks + 1) * parameters) +
                                                     own_metric + final_pass)) +
                                    tree_and_item_consensus,
                      .job_bytes = sample * ((2 * sizeof(float) * features) + (sizeof(Label) * (ks + 6))),
                      .k = range.most,
                      .clusters_each = static_cast<double>(range.most),
                      .has_missing = settings.item_share < 1};
  const ConsensusSize size{scored, static_cast<double>(plan.members), plan.members * clusters, true, clusters};
  footprint.seconds =
      3 * ks * linkage_cost(size).seconds;  // The pairs are counted for the tree, the items and the CDF.
  if (!settings.bases.any_on_distances()) return footprint;

  const bool is_shared = shares_one_matrix(settings, objects.size());
  const bool has_medoids = std::ranges::count(settings.bases, std::string_view("pam"), &BaseClusterer::name) > 0;
  // A tree keeps rows only for the clusters that its chain has reached.
  const double rows_kept =
      std::min(sample, 512.0) + (has_medoids || (!is_shared && is_measured_at_once(rows)) ? sample : 0);
  footprint.job_bytes = sizeof(double) * sample * (rows_kept + (features * (objects.incomplete.empty() ? 1 : 2)));
  if (is_shared) footprint.job_bytes *= 4.0 / 3;
  const double nanoseconds_a_pair = (has_medoids ? 2 * ks : 2) + (is_shared ? 0 : 0.25 * features);
  footprint.seconds += 1e-9 * nanoseconds_a_pair * plan.members * sample * sample;
  return footprint;
}

MemberJobs monti_jobs(const MontiSettings& settings, const Plan& plan, const Objects& objects, Remarks& remarks) {
  return {plan.members,
          [subsampler = Subsampler(settings, plan, objects, remarks)](Index job) { return subsampler.fit(job); }};
}

}  // namespace coterie
