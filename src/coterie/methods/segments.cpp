// Market segments: compact groups of a usable size, whether or not anything parts them. Skewed features are
// compressed, and k-means runs with a least share for each cluster. For each k the answer is the best of many starts,
// so that seeds agree. The other members repeat the search on bootstrap samples: they give the confidence, and their
// agreement with the answer chooses k (Dolnicar and Leisch 2010).

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/prose.h"
#include "coterie/base/quantile.h"
#include "coterie/cluster/constrained_kmeans.h"
#include "coterie/data/weights.h"
#include "coterie/ensemble/base_clusterer.h"
#include "coterie/methods/feature_summary.h"
#include "coterie/methods/preset.h"
#include "coterie/result/min_cluster_size.h"

namespace coterie {
namespace {

/// How hard one member looks for the best partition.
struct SegmentSearch {
  Index rows;  ///< In the sample that the starts run on.
  int starts;
};

constexpr SegmentSearch kSearchForAnswer{4000, 80};
constexpr SegmentSearch kSearchForCheck{2000, 8};

/// The answer's best few starts run on to the end on this many rows.
constexpr Index kMaxRowsToRefine = 100'000;
constexpr std::size_t kStartsRefined = 4;

/// A sample of at most `count` rows that stands for all the objects.
std::vector<Index> representative_rows(const Objects& objects, Index count, Random& random) {
  const std::span<const double> weights = objects.table.weights;
  if (weights.empty() || objects.size() > count) return draw_rows(objects.table, count, random);
  return weighted_rows(weights, random);
}

/// FeatureSummaries gives a logarithm to a feature with a long upper tail. This gives one about the median to a
/// feature whose far values lie below, or on both sides, as losses and refunds do.
void compress_far_values(FeatureSummary& feature, const std::vector<float>& values) {
  constexpr double kFar = 10;  // Times the median distance from the median: nearly seven normal deviations.
  if (!feature.has_units || feature.log_rate > 0) return;
  std::vector<double> distances(values.begin(), values.end());
  const double median = interpolated_quantile(distances, 0.5);
  for (double& distance : distances) distance = std::abs(distance - median);
  std::erase(distances, 0.0);
  if (distances.empty()) return;
  const double usual = interpolated_quantile(distances, 0.5);
  // The upper decile tells a tail from a second group, which a logarithm would only blur.
  const double decile = interpolated_quantile(distances, 0.9);
  if (std::ranges::max(distances) < std::max(kFar * usual, 3 * decile)) return;
  feature.log_origin = static_cast<float>(median);
  feature.log_rate = static_cast<float>(std::min(1 / (2 * usual), 1e15));
}

/// All the features, the skewed ones compressed and given their old variance back, and then the feature of zeros that
/// `constrained_lloyd` needs.
Lens compressed_lens(const Plan& plan, const Objects& objects, Remarks& remarks) {
  constexpr Index kMaxRowsToJudge = 50'000;
  const Index count = objects.features.features();
  Lens lens{.features = iota(count),
            .log_origins = std::vector<float>(count + 1),
            .log_rates = std::vector<float>(count + 1),
            .scales = std::vector<float>(count + 1, 1),
            .offsets = std::vector<float>(count + 1)};
  lens.features.push_back(0);
  lens.scales.back() = 0;
  if (!plan.members_choose_scale) return lens;

  Random random(0);  // Every seed should see the same features.
  const Objects sample = objects.select(representative_rows(objects, kMaxRowsToJudge, random));
  FeatureSummaries summaries(sample, Lens().of_all(sample));
  std::vector<std::string> names;
  for (Index f = 0; f < count; ++f) {
    FeatureSummary& feature = summaries.features[f];
    const std::vector<float> values = observed_values(sample.features, f);
    compress_far_values(feature, values);
    if (feature.log_rate == 0) continue;
    const FeatureMoments logged = moments_of(feature.to_logged(values));
    if (logged.deviation == 0) continue;
    const Encoding::Variable& variable = objects.encoding.variables[feature.column];
    const double deviation = variable.deviation * variable.factor / std::sqrt(static_cast<double>(variable.features()));
    lens.log_origins[f] = feature.log_origin;
    lens.log_rates[f] = feature.log_rate;
    lens.scales[f] = static_cast<float>(deviation / logged.deviation);
    lens.offsets[f] = static_cast<float>(-logged.mean * deviation / logged.deviation);
    std::string name = format_text("'{}'", objects.table.columns[feature.column].name);
    if (names.empty() || names.back() != name) names.push_back(std::move(name));
  }
  constexpr std::size_t kMaxNamed = 6;
  if (const std::size_t all = names.size(); all > kMaxNamed) {
    names.resize(kMaxNamed);
    names.push_back(format_text("{} more", all - kMaxNamed));
  }
  if (!names.empty())
    remarks.note("compressed_features", message("Compressed the long tails of {} by a logarithm.", listed(names)));
  return lens;
}

/// A feature's weight multiplies its term in the squared distance.
Lens with_feature_weights(Lens lens, std::span<const double> weights, const Encoding& encoding) {
  for (std::size_t j = 0; j < weights.size(); ++j) {
    const auto factor = static_cast<float>(std::sqrt(weights[j] / std::ranges::max(weights)));
    for (Index f = 0; f < encoding.variables[j].features(); ++f) {
      lens.scales[encoding.variables[j].first_feature + f] *= factor;
      lens.offsets[encoding.variables[j].first_feature + f] *= factor;
    }
  }
  return lens;
}

class Segments final : public Method {
 public:
  explicit Segments(const Recipe& recipe) : max_rounds_(required(recipe.max_rounds)) {}

  void check(const Plan& plan, const Table& table) const override {
    if (table.columns.empty()) {
      throw InputError("needs_features",
                       message("{} needs features, and there are only dissimilarities", option("preset", "segments")));
    }
    check_members_for_each_k(plan.members, plan.k);
    check_feature_weights(plan.distance.feature_weights, table);
  }

  /// A job for each member of each k. The first of each k is its answer.
  [[nodiscard]] MemberJobs member_jobs(const Plan& plan, const Objects& objects, Remarks& remarks) const override {
    return {Index{plan.k.most - plan.k.least + 1} * plan.members,
            [this, &plan, &objects,
             lens = with_feature_weights(compressed_lens(plan, objects, remarks), plan.distance.feature_weights,
                                         objects.encoding)](Index job) {
              const auto k = static_cast<int>(plan.k.least + (job / plan.members));
              return std::vector{fit_member(plan, objects, lens, k, job % plan.members)};
            }};
  }

  [[nodiscard]] std::vector<Candidate> propose(const Plan& plan, const Ensemble& members, Remarks&) const override {
    std::vector<Candidate> candidates;
    for (int k = plan.k.least; k <= plan.k.most; ++k) {
      std::vector<Labeling> own;
      std::ranges::copy_if(members, std::back_inserter(own), [&](const Labeling& one) { return one.member()->k == k; });
      candidates.push_back({.k = k, .partition = Partition(own.front().labels()), .ensemble = Ensemble(own)});
    }
    return candidates;
  }

  [[nodiscard]] Footprint footprint(const Plan& plan, const Objects& objects) const override {
    Footprint footprint = footprint_on_features(objects, plan.members, plan.k.most);
    if (plan.k.is_single()) return footprint;
    const auto sampled = static_cast<double>(std::min(objects.size(), max_objects_to_choose_k(plan)));
    const auto features = static_cast<double>(objects.features.features());
    footprint.kept_bytes += plan.members * (plan.k.most - plan.k.least + 1.0) *
                            (labeling_bytes(sampled, plan.k.most) + parameter_bytes(objects, features, plan.k.most));
    return footprint;
  }

  void finish(const Plan&, const Objects*, Result& result) const override {
    if (result.structure.found != false || result.partition.k() < 2) return;
    result.remarks.note("one_continuum",
                        "The data look like one continuum. The segments divide it into compact parts, but they are not "
                        "natural groups, and objects near a border differ little from those across it.");
  }

  [[nodiscard]] MethodText describe(const Plan& plan, Bibliography& bibliography) const override {
    static constexpr Citation kBradley{"Bradley et al. 2000",
                                       "Bradley PS, Bennett KP, Demiriz A (2000). Constrained k-means clustering. "
                                       "Technical Report MSR-TR-2000-65, Microsoft Research."};
    const std::string size = min_size_in_words(plan.min_cluster_size, plan.min_cluster_share);
    return {format_text(
                "{}{}The segments are the best of {} starts{} of {}.{}",
                plan.members_choose_scale ? "Any feature with a long tail was compressed by a signed logarithm, and "
                                            "all were scaled to unit variance. "
                                          : "",
                plan.distance.feature_weights.empty() ? "" : "The features had the given weights. ",
                kSearchForAnswer.starts, for_each_k_in_words(plan),
                size.empty() ? "k-means" : bibliography.cite({"k-means constrained to clusters" + size, {&kBradley}}),
                plan.members == 1 ? ""
                                  : format_text(" To judge them, the search was repeated with {} starts on {}.",
                                                kSearchForCheck.starts, counted(plan.members - 1, "bootstrap sample"))),
            "Where values were missing, each clustering imputed them from the most similar object in a random sample."};
  }

  [[nodiscard]] bool selects_members_for_each_k() const override { return true; }
  [[nodiscard]] bool can_shard() const override { return false; }

 private:
  /// The centres that several starts end at, by rising inertia.
  [[nodiscard]] std::vector<Matrix<float>> ranked(const Tiles& data, std::vector<Matrix<float>> starts,
                                                  double min_share) const {
    std::vector<double> inertias(starts.size());
    parallel_for(std::ssize(starts), [&](Index s) {
      const KmeansResult fit = constrained_lloyd(data, starts[s], min_share, max_rounds_);
      starts[s] = fit.centres;
      inertias[s] = inertia_without_tolls(data, fit);
    });
    std::vector<Index> order = iota(std::ssize(starts));
    std::ranges::stable_sort(order, {}, [&](Index s) { return inertias[s]; });
    // Many starts end at one partition, which needs no second place.
    const auto are_alike = [&](Index a, Index b) { return inertias[b] - inertias[a] <= 1e-3 * inertias[a]; };
    order.erase(std::unique(order.begin(), order.end(), are_alike), order.end());
    std::vector<Matrix<float>> best(order.size());
    std::ranges::transform(order, best.begin(), [&](Index s) { return std::move(starts[s]); });
    return best;
  }

  [[nodiscard]] Labeling fit_member(const Plan& plan, const Objects& objects, Lens lens, int k, Index number) const {
    Random random = Random(plan.seed).branch("k", k).branch("member", number);
    const double min_share = std::min(1.0 / k, min_cluster_fraction(plan, objects.size()));
    const bool is_answer = number == 0;
    const SegmentSearch search = is_answer ? kSearchForAnswer : kSearchForCheck;
    const Index wanted = std::max<Index>(search.rows, Index{20} * k);
    std::vector<Index> rows = representative_rows(objects, is_answer ? wanted : objects.size(), random);
    if (!is_answer) {
      std::vector<Index> bootstrap(std::min(wanted, objects.size()));
      for (Index& row : bootstrap) row = rows[random.below(std::ssize(rows))];
      rows = std::move(bootstrap);
    }
    lens.draw_donors(objects, random);
    const Tiles data = lens.of_rows(objects, rows);
    std::vector<Matrix<float>> found(search.starts);
    for (Matrix<float>& start : found) start = kmeans_plus_plus(data, k, random);
    found = ranked(data, std::move(found), min_share);
    if (is_answer && objects.size() > wanted) {
      found.resize(std::min(found.size(), kStartsRefined));
      found = ranked(lens.of_rows(objects, representative_rows(objects, kMaxRowsToRefine, random)), found, min_share);
    }
    KmeansResult fit{.centres = std::move(found.front())};
    if (is_answer) set_tolls(fit, lens.of_all(objects), objects.table.weights, min_share);
    Member member{.base = "kmeans", .k = k, .lens = std::move(lens), .parameters = {std::move(fit.centres)}};
    const std::vector<Label> labels = label_by_features(member, objects);
    return Labeling(labels, std::make_shared<const Member>(std::move(member)));
  }

  int max_rounds_;
};

void complete_segments(Recipe& recipe, const Table&, Remarks&) {
  set_default(recipe.scale, "auto");
  set_default(recipe.members, 20);
  set_default(recipe.max_rounds, 100);
  set_default(recipe.k_rule, "reproducibility");
  // With many segments, 5% each would leave them little room to differ in size.
  if (!recipe.min_cluster_size) set_default(recipe.min_cluster_share, std::min(0.05, 0.5 / recipe.k->most));
}

std::shared_ptr<const Method> segments_method(const Recipe& recipe) { return std::make_shared<const Segments>(recipe); }

}  // namespace

Preset segments_preset() {
  return {.name = "segments",
          .complete = complete_segments,
          .method = segments_method,
          .default_k = {2, 8},
          .weighs_features = [](const Recipe&) { return true; },
          .refused_options = {"base", "heuristics", "consensus"}};
}

}  // namespace coterie
