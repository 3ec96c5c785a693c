// The members of the preset `monti`: one subsample a job, clustered for every k at once.

#include <algorithm>

#include "coterie/base/parallel.h"
#include "coterie/data/profiles.h"
#include "coterie/data/weights.h"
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

class Subsampler {
 public:
  Subsampler(const MontiSettings& settings, const Plan& plan, const Objects& objects, Remarks& remarks)
      : settings_(settings), plan_(plan), objects_(objects), ks_(monti_ks(plan)) {
    const bool on_distances = settings.bases.any_on_distances();
    if (!on_distances && !is_correlation(plan)) return;
    space_ = space_of(plan, objects, remarks);
    const Proximity& proximity = space_.proximities->front();
    if (!on_distances) proximity.metric->check_pairs(space_.table, remarks);
    const bool fits = Index{sizeof(double)} * objects.size() * objects.size() <= memory_budget() / 4;
    if (!proximity.metric || (on_distances && fits && settings.feature_share == 1))
      whole_ = space_.among(proximity, {});
  }

  [[nodiscard]] std::vector<Labeling> fit(Index job) const {
    Subsample sample = draw_subsample(job);
    std::vector<SubsampleFit> fits;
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
    // The members of one k keep this many exemplars among them, whatever the size of the table.
    constexpr Index kExemplars = 50'000;
    constexpr Index kMinExemplarsEach = 50;
    Subsample sample{.random = Random(plan_.seed).branch("member", job)};
    Random& random = sample.random;
    sample.base = &settings_.bases.draw(random);
    sample.rows = draw(objects_.size(), settings_.subsample_size(objects_.size()), settings_.item_weights, random);
    if (!objects_.table.weights.empty()) sample.rows = weighted_rows(objects_.table.weights, sample.rows, random);
    if (settings_.feature_share < 1) {
      const Index all = std::ssize(objects_.table.columns);
      const auto count = static_cast<Index>(settings_.feature_share * static_cast<double>(all));
      sample.variables =
          draw(all, std::max<Index>(count, is_correlation(plan_) ? 2 : 1), settings_.feature_weights, random);
    }
    sample.exemplars = random.sample(std::ssize(sample.rows), std::max(kMinExemplarsEach, kExemplars / plan_.members));
    return sample;
  }

  /// Under a correlation the clusterer sees standardised rows, and the member labels new objects by exemplars.
  void fit_features(Subsample& sample, std::vector<SubsampleFit>& fits) const {
    const bool correlates = is_correlation(plan_);
    View view;
    if (!correlates) {
      view.keep_variables(objects_, sample.variables);
      view.draw_donors(objects_, sample.random);
    }
    const Tiles data = correlates ? profiles(space_.table, sample.rows, sample.variables,
                                             plan_.distance.metrics.front().name == "spearman")
                                  : view.of_rows(objects_, sample.rows);
    std::vector<FeatureFit> by_k = sample.base->fit(data, ks_, {.max_rounds = settings_.max_rounds}, sample.random);
    for (std::size_t i = 0; i < fits.size(); ++i) {
      fits[i].labels = std::move(by_k[i].labels);
      if (correlates) {
        keep_exemplars(fits[i], sample);
      } else {
        fits[i].member.proximities.reset();
        fits[i].member.view = view;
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
    if (whole_) {
      return {std::ssize(rows), [this, &rows](Index i, std::span<double> row) {
                const std::span<const double> all = whole_->row(rows[i]);
                for (std::size_t j = 0; j < rows.size(); ++j) row[j] = all[rows[j]];
              }};
    }
    // A small matrix is measured faster at once than row by row.
    constexpr Index kMaxRowsAtOnce = 2000;
    const Distances distances(*proximity.metric, {space_.table, rows});
    if (std::ssize(rows) > kMaxRowsAtOnce) return distances.by_rows();
    return {std::ssize(rows), [matrix = distances.matrix()](Index i, std::span<double> row) {
              std::ranges::copy(matrix.row(i), row.begin());
            }};
  }

  const MontiSettings& settings_;
  const Plan& plan_;
  const Objects& objects_;
  KRange ks_;
  Space space_;                                  ///< Empty if the members need only the features.
  std::shared_ptr<const Matrix<double>> whole_;  ///< The distances among all objects, if the jobs can share them.
};

}  // namespace

MemberJobs monti_jobs(const MontiSettings& settings, const Plan& plan, const Objects& objects, Remarks& remarks) {
  return {plan.members,
          [subsampler = Subsampler(settings, plan, objects, remarks)](Index job) { return subsampler.fit(job); }};
}

}  // namespace coterie
