// The members of the preset `monti`: one subsample a job, clustered for every k at once.

#include <algorithm>

#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/cluster/kmeans.h"
#include "coterie/cluster/pam.h"
#include "coterie/data/profiles.h"
#include "coterie/ensemble/distance_bases.h"
#include "coterie/ensemble/resampling.h"
#include "coterie/methods/distance_setup.h"
#include "coterie/methods/monti/monti.h"

namespace coterie {
namespace {

/// What chance decided for one job.
struct Subsample {
  std::string base;
  std::vector<Index> rows;
  std::vector<Index> variables;  ///< Empty for all.
  std::vector<Index> witnesses;  ///< The positions in `rows` that a member keeps, to label new objects by.
  Random random;
};

/// A member, and its labels for the rows of its subsample.
struct Fit {
  Member member;
  std::vector<Label> labels;
};

std::vector<Index> draw(Index population, Index count, const std::optional<std::vector<double>>& chances,
                        Random& random) {
  return chances ? weighted_sample(*chances, count, random) : random.sample(population, count);
}

/// Makes exemplars of the witnesses, and of one object in each cluster that they miss.
void keep_exemplars(Fit& fit, const Subsample& sample) {
  std::vector<char> witnessed(fit.member.k);
  const auto keep = [&](Index i) {
    fit.member.exemplars.push_back(sample.rows[i]);
    fit.member.exemplar_labels.push_back(fit.labels[i]);
    witnessed[fit.labels[i]] = 1;
  };
  fit.member.exemplars.reserve(sample.witnesses.size() + fit.member.k);
  fit.member.exemplar_labels.reserve(sample.witnesses.size() + fit.member.k);
  std::ranges::for_each(sample.witnesses, keep);
  for (Index i = 0; i < std::ssize(fit.labels); ++i) {
    if (witnessed[fit.labels[i]] == 0) keep(i);
  }
}

class Subsampler {
 public:
  Subsampler(const Recipe& recipe, const Objects& objects, Remarks& remarks)
      : recipe_(recipe), objects_(objects), ks_(monti_ks(recipe)) {
    const bool on_distances = std::ranges::any_of(*recipe.base, is_distance_base);
    if (!on_distances && !is_correlation(recipe)) return;
    space_ = space_of(recipe, objects, remarks);
    const Proximity& proximity = space_.proximities->front();
    if (!on_distances) proximity.metric->check_pairs(space_.table, remarks);
    const bool fits = Index{sizeof(double)} * objects.size() * objects.size() <= memory_budget() / 4;
    if (!proximity.metric || (on_distances && fits && recipe.feature_share == 1)) whole_ = space_.among(proximity, {});
  }

  [[nodiscard]] std::vector<Labeling> grow(Index job) const {
    Subsample sample = draw_subsample(job);
    std::vector<Fit> fits;
    const auto proximities = space_.proximities ? space_.only(0, sample.variables) : nullptr;
    for (int k = ks_.least; k <= ks_.most; ++k)
      fits.push_back({{.base = sample.base, .k = k, .proximities = proximities}});
    if (sample.base == "kmeans") {
      fit_kmeans(sample, fits);
    } else if (const std::optional<Linkage> linkage = named(distance_bases(), sample.base, "base").linkage) {
      cut_tree(sample, *linkage, fits);
    } else {
      find_medoids(sample, fits);
    }
    std::vector<Labeling> members;
    std::vector<Label> labels(objects_.size(), kNoLabel);
    for (Fit& fit : fits) {
      for (std::size_t i = 0; i < sample.rows.size(); ++i) labels[sample.rows[i]] = fit.labels[i];
      members.emplace_back(labels, std::make_shared<const Member>(std::move(fit.member)));
    }
    return members;
  }

 private:
  [[nodiscard]] Subsample draw_subsample(Index job) const {
    // The members of one k keep this many exemplars among them, whatever the size of the table.
    constexpr Index kExemplars = 50'000;
    Subsample sample{.random = Random(*recipe_.seed).branch("member", job)};
    Random& random = sample.random;
    sample.base = (*recipe_.base)[random.below(std::ssize(*recipe_.base))];
    sample.rows = draw(objects_.size(), subsample_size(recipe_, objects_.size()), recipe_.item_chances, random);
    if (recipe_.feature_share < 1) {
      const Index all = std::ssize(objects_.table.columns);
      const auto count = static_cast<Index>(*recipe_.feature_share * static_cast<double>(all));
      sample.variables =
          draw(all, std::max<Index>(count, is_correlation(recipe_) ? 2 : 1), recipe_.feature_chances, random);
    }
    sample.witnesses = random.sample(std::ssize(sample.rows), std::max<Index>(50, kExemplars / *recipe_.members));
    return sample;
  }

  void fit_kmeans(Subsample& sample, std::vector<Fit>& fits) const {
    View view;
    if (!is_correlation(recipe_)) {
      view.keep_variables(objects_, sample.variables);
      view.draw_donors(objects_, sample.random);
    }
    const Tiles data = is_correlation(recipe_) ? profiles(space_.table, sample.rows, sample.variables,
                                                          recipe_.distance->front() == "spearman")
                                               : view.of_rows(objects_, sample.rows);
    // k-means++ adds centres one by one, so one draw starts every k.
    const Matrix<float> starts = kmeans_plus_plus(data, ks_.most, sample.random, 3);
    for (Fit& fit : fits) {
      const Index k = std::min<Index>(fit.member.k, starts.rows());
      const std::span<const float> first = starts.values().first(k * starts.columns());
      KmeansResult result = lloyd(data, {k, starts.columns(), {first.begin(), first.end()}}, *recipe_.max_rounds);
      fit.labels = std::move(result.labels);
      if (is_correlation(recipe_)) {
        keep_exemplars(fit, sample);
      } else {
        fit.member = {.base = sample.base, .k = fit.member.k, .view = view, .parameters = {std::move(result.centres)}};
      }
    }
  }

  void cut_tree(const Subsample& sample, Linkage linkage, std::vector<Fit>& fits) const {
    const Dendrogram tree = tree_of(sample.rows, fits.front().member.proximities->front(), linkage);
    // A cut never parts identical objects.
    const Index distinct = 1 + std::ranges::count_if(tree.merges, [](const auto& merge) { return merge.height > 0; });
    for (Fit& fit : fits) {
      fit.labels = tree.cut(static_cast<int>(std::min<Index>(fit.member.k, distinct))).labels();
      keep_exemplars(fit, sample);
    }
  }

  [[nodiscard]] Dendrogram tree_of(const std::vector<Index>& rows, const Proximity& proximity, Linkage linkage) const {
    if (whole_) {
      const auto gather = [&](Index i, std::span<double> row) {
        const std::span<const double> all = whole_->row(rows[i]);
        for (std::size_t j = 0; j < rows.size(); ++j) row[j] = all[rows[j]];
      };
      return agglomerate({std::ssize(rows), gather}, linkage);
    }
    // A small square is measured faster at once than row by row.
    constexpr Index kSmall = 2000;
    const Distances distances(*proximity.metric, {space_.table, rows});
    if (std::ssize(rows) > kSmall) return agglomerate(distances.by_rows(), linkage);
    return agglomerate(Dissimilarities::of(distances.matrix()), linkage);
  }

  void find_medoids(const Subsample& sample, std::vector<Fit>& fits) const {
    const auto square = whole_ ? std::make_shared<const Matrix<double>>(submatrix(*whole_, sample.rows))
                               : space_.among(fits.front().member.proximities->front(), sample.rows);
    const std::vector<Index> starts = build_medoids(*square, ks_.most);
    for (Fit& fit : fits) {
      PamResult result =
          swap_medoids(*square, {starts.begin(), starts.begin() + std::min<Index>(fit.member.k, std::ssize(starts))});
      fit.labels = std::move(result.labels);
      for (const Index medoid : result.medoids) {
        fit.member.exemplar_labels.push_back(static_cast<Label>(fit.member.exemplars.size()));
        fit.member.exemplars.push_back(sample.rows[medoid]);
      }
    }
  }

  const Recipe& recipe_;
  const Objects& objects_;
  KRange ks_;
  Space space_;                                  ///< Empty if the members need only the features.
  std::shared_ptr<const Matrix<double>> whole_;  ///< The distances among all objects, if the jobs can share them.
};

}  // namespace

Growth monti_growth(const Recipe& recipe, const Objects& objects, Remarks& remarks) {
  return {*recipe.members,
          [subsampler = Subsampler(recipe, objects, remarks)](Index job) { return subsampler.grow(job); }};
}

}  // namespace coterie
