// Clustering on several distance matrices at once, with a learned weight for each (De Carvalho, Lechevallier and
// de Melo 2012). For each k the best of many random starts is the answer, and all of them serve as the ensemble
// that confidence is taken from. Each matrix is first divided by its mean, so that the weights can be compared.

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/base/prose.h"
#include "coterie/base/works.h"
#include "coterie/cluster/multi_matrix.h"
#include "coterie/data/weights.h"
#include "coterie/distance/terms/kinds.h"
#include "coterie/methods/distance_setup.h"
#include "coterie/methods/preset.h"

namespace coterie {
namespace {

/// The matrices, on all the objects or on a sample.
struct Matrices {
  MetricSpace space;
  std::vector<Index> rows;
  std::vector<DistanceMatrix> distances;
};

/// Whether a proximity is the plain difference in one complete numeric feature, so that its matrix need not be stored.
bool lies_on_a_line(const Proximity& proximity, const Table& table) {
  if (!proximity.metric || proximity.metric->variables.size() != 1) return false;
  const DistanceKind& kind = distance_kind(proximity.metric->name);
  if (kind.prepare != prepare_sums || kind.term >= kernels::Term::gowda_diday || kind.has(DistanceKind::kByRange))
    return false;
  const Column& column = table.columns[proximity.metric->variables[0].column];
  if (column.type != ColumnType::numeric) return false;
  for (Index i = 0; i < table.rows(); ++i) {
    if (std::isnan(column.values[i])) return false;
  }
  return true;
}

/// Every start reads all the matrices, so it is their total size that is bounded.
Index usual_sample_size(Index objects, Index matrices, Index prototypes) {
  constexpr double kUsualCells = 32e6;
  const auto side = static_cast<Index>(std::sqrt(kUsualCells / static_cast<double>(matrices)));
  return std::min(objects, std::max({side, 10 * prototypes, Index{200}}));
}

/// For each object of the sample, a start keeps its total distance from each cluster in each matrix.
double start_bytes_per_object(Index matrices, int k) {
  return static_cast<double>(sizeof(double) * matrices * (k + 1));
}

/// The stored matrices may take half of the budget, and a start a third.
Index matrix_sample_size(const MetricSpace& space, Index rows, int k, Index prototypes) {
  const Index lines =
      std::ranges::count_if(*space.proximities, [&](const Proximity& one) { return lies_on_a_line(one, space.table); });
  const auto stored = static_cast<double>(space.distances() - lines + 1);
  const auto budget = static_cast<double>(memory_budget());
  const auto affordable = static_cast<Index>(std::min(std::sqrt(budget / (2 * sizeof(double) * stored)),
                                                      budget / (3 * start_bytes_per_object(space.distances(), k))));
  if (affordable < std::min(space.size(), 4 * prototypes)) {
    throw InputError(
        "memory_budget",
        message("the memory budget leaves {} matrices only {}; raise {}, or join features with {}", space.distances(),
                count_of(affordable, "object"), option("max_memory"), option("groups")));
  }
  return std::min(affordable, usual_sample_size(rows, space.distances(), prototypes));
}

Matrix<double> measured(const MetricSpace& space, const Proximity& proximity, std::span<const Index> rows) {
  return proximity.metric ? Distances(*proximity.metric, {space.table, rows}).matrix() : *space.among(proximity, rows);
}

Matrices matrices_of(const Plan& plan, const Objects& objects, Index prototypes, Remarks& remarks) {
  Matrices matrices{metric_space_of(plan, objects, remarks)};
  MetricSpace& space = matrices.space;
  Random random = Random(plan.seed).branch("exemplars");
  const std::span<const double> weights = objects.table.weights;
  const std::vector<Index> all = weights.empty() ? iota(space.size()) : weighted_rows(weights, random);
  matrices.rows = random.sample(std::ssize(all), matrix_sample_size(space, std::ssize(all), plan.k.most, prototypes));
  for (Index& row : matrices.rows) row = all[row];
  if (std::ssize(matrices.rows) < space.size()) {
    remarks.note("members_on_sample",
                 message("The prototypes and weights were fitted to a sample of {} of the {} objects.",
                         matrices.rows.size(), space.size()));
  }
  if (!objects.incomplete.empty())
    remarks.note("mean_distance_imputed", "Where a pair has no values to compare, a matrix holds its mean distance.");
  std::vector<Proximity> kept;
  for (Proximity proximity : *space.proximities) {
    Matrix<double> matrix = measured(space, proximity, matrices.rows);
    const double mean = mean_distance(matrix);
    // A matrix of zeros would freeze every weight.
    if (mean == 0) {
      remarks.note("constant_matrix", message("Left out '{}', in which no two objects differ.", proximity.name));
      continue;
    }
    if (plan.scale != Scale::none) proximity.factor = 1 / mean;
    if (lies_on_a_line(proximity, space.table)) {
      const Numbers& values = space.table.columns[proximity.metric->variables[0].column].values;
      std::vector<double> positions(matrices.rows.size());
      std::ranges::transform(matrices.rows, positions.begin(), [&](Index row) { return values[row]; });
      matrices.distances.emplace_back(std::move(positions), proximity.factor);
    } else {
      for (double& distance : matrix.values()) distance *= proximity.factor;
      matrices.distances.emplace_back(std::move(matrix));
    }
    kept.push_back(std::move(proximity));
  }
  if (kept.empty()) throw InputError("constant_matrix", "no two objects differ in any of the matrices");
  space.proximities = std::make_shared<const std::vector<Proximity>>(std::move(kept));
  return matrices;
}

/// The start's weights, in the partition's order of clusters.
Relevance relevance_of(const Labeling& start, const Partition& partition) {
  const Member& member = *start.member();
  Relevance relevance{names_of(*member.proximities), {partition.k(), member.relevance.columns()}};
  for (Label c = 0; c < partition.k(); ++c) {
    const Index first = std::ranges::find(partition.labels(), c) - partition.labels().begin();
    std::ranges::copy(member.relevance.row(start.given_label(first)), relevance.weights.row(c).begin());
  }
  return relevance;
}

Weighting weighting_named(std::string_view name) {
  if (name == "none") return Weighting::none;
  return name == "global" ? Weighting::global : Weighting::local;
}

class DeCarvalho final : public Method {
 public:
  static constexpr std::string_view kName = "de-carvalho";

  explicit DeCarvalho(const Recipe& recipe)
      : weighting_(weighting_named(required(recipe.relevance))),
        prototype_size_(required(recipe.prototype_size)),
        max_rounds_(required(recipe.max_rounds)) {}

  void check(const Plan& plan, const Table& table) const override {
    if (prototypes(plan) > table.rows()) {
      throw InputError("too_few_rows",
                       message("{} prototypes of {} objects each need more than the {} rows; lower {} or {}",
                               plan.k.most, prototype_size_, table.rows(), option("prototype_size"), option("k")));
    }
    check_members_for_each_k(plan.members, plan.k);
  }

  /// A job for each start of each k.
  [[nodiscard]] MemberJobs member_jobs(const Plan& plan, const Objects& objects, Remarks& remarks) const override {
    const auto matrices = std::make_shared<const Matrices>(matrices_of(plan, objects, prototypes(plan), remarks));
    return {Index{plan.k.most - plan.k.least + 1} * plan.members, [this, &plan, matrices](Index job) {
              const auto k = static_cast<int>(plan.k.least + (job / plan.members));
              return std::vector{
                  fit_start(*matrices, k, Random(plan.seed).branch("k", k).branch("start", job % plan.members))};
            }};
  }

  [[nodiscard]] std::vector<Candidate> propose(const Plan& plan, const Ensemble& members, Remarks&) const override {
    std::vector<Candidate> candidates;
    for (int k = plan.k.least; k <= plan.k.most; ++k) {
      std::vector<Labeling> starts;
      std::ranges::copy_if(members, std::back_inserter(starts),
                           [&](const Labeling& start) { return start.member()->k == k; });
      // The best comes first. A start that lost a cluster is discarded, unless every one did.
      std::ranges::stable_sort(
          starts, {}, [](const Labeling& start) { return std::pair(-start.k(), start.member()->evidence[0]); });
      std::erase_if(starts, [max_k = starts[0].k()](const Labeling& start) { return start.k() < max_k; });
      Candidate& candidate = candidates.emplace_back(Candidate{k, Partition(starts[0].labels())});
      candidate.relevance = relevance_of(starts[0], candidate.partition);
      candidate.ensemble = Ensemble(std::move(starts));
    }
    return candidates;
  }

  [[nodiscard]] MethodText describe(const Plan& plan, Bibliography& bibliography) const override {
    std::string_view weights = "equal weights for the matrices";
    if (weighting_ == Weighting::local) weights = "a relevance weight learned for each matrix in each cluster";
    if (weighting_ == Weighting::global) weights = "one relevance weight learned for each matrix";
    return {format_text("{}, with {} and {} as the prototype of each cluster, and kept the best of {}{}.{}",
                        bibliography.cite({"We partitioned the objects on several dissimilarity matrices at once",
                                           {&works::kDeCarvalho2012}}),
                        weights, counted(prototype_size_, "object"), counted(plan.members, "random start"),
                        for_each_k_in_words(plan),
                        plan.scale == Scale::none ? "" : " Each matrix was first divided by its mean."),
            "Where two objects had no values to compare, a matrix held its mean distance."};
  }

  [[nodiscard]] Footprint footprint(const Plan& plan, const Objects& objects) const override {
    const Index groups = plan.distance.by_group ? std::ssize(objects.table.columns) : 1;
    const Index matrices =
        std::max(Index{1}, (groups * std::ssize(plan.distance.metrics)) + std::ssize(objects.table.dissimilarities));
    const double clusters = (plan.k.least + plan.k.most) / 2.0;
    const double starts = plan.members * (plan.k.most - plan.k.least + 1.0);
    const auto labelled = static_cast<double>(
        plan.k.is_single() ? objects.size() : std::min(objects.size(), max_objects_to_choose_k(plan)));
    const double weights = sizeof(double) * clusters * static_cast<double>(matrices);
    const double totals = start_bytes_per_object(matrices, plan.k.most) *
                          static_cast<double>(usual_sample_size(objects.size(), matrices, prototypes(plan)));
    // The model copies the starts for the chosen k. A start counts double, as the matrices may have half of the budget.
    return {.kept_bytes = (2 * feature_bytes(objects)) + (starts * (labeling_bytes(labelled, clusters) + weights)) +
                          (plan.members * (weights + static_cast<double>(objects.size()) - labelled)),
            .job_bytes = std::min(2 * totals, static_cast<double>(memory_budget()) * 2 / 3),
            .k = plan.k.most,
            .clusters_each = clusters};
  }

  [[nodiscard]] bool fits_on_distances() const override { return true; }
  [[nodiscard]] bool can_shard() const override { return false; }

 private:
  /// The most objects that serve as prototypes at once.
  [[nodiscard]] Index prototypes(const Plan& plan) const { return Index{plan.k.most} * prototype_size_; }

  [[nodiscard]] Labeling fit_start(const Matrices& matrices, int k, Random random) const {
    MultiMatrixResult fit =
        cluster_on_matrices(matrices.distances, k, {weighting_, prototype_size_, max_rounds_}, random);
    const MetricSpace& space = matrices.space;
    Member member{.base = std::string(kName), .k = k, .evidence = {fit.loss}, .proximities = space.proximities};
    member.relevance = std::move(fit.weights);
    for (Label c = 0; c < k; ++c) {
      for (const Index e : fit.prototypes.row(c)) {
        member.exemplars.push_back(matrices.rows[e]);
        member.exemplar_labels.push_back(c);
      }
    }
    if (matrices.rows != iota(space.size())) fit.labels = label_by_distances(member, space.table, space.table);
    return Labeling(fit.labels, std::make_shared<const Member>(std::move(member)));
  }

  Weighting weighting_;
  int prototype_size_;
  int max_rounds_;
};

void complete_de_carvalho(Recipe& recipe, const Table& table, Remarks&) {
  set_default_scale(recipe, "standard");
  set_default(recipe.members, recipe.restarts.value_or(100));
  set_default(recipe.restarts, *recipe.members);
  if (recipe.restarts != recipe.members) {
    throw InputError("options_conflict",
                     message("under {}, {} and {} both give the number of starts; leave one out",
                             option("preset", DeCarvalho::kName), option("members", *recipe.members),
                             option("restarts", *recipe.restarts)));
  }
  set_default(recipe.max_rounds, 100);
  set_default(recipe.k_rule, "silhouette");
  set_default(recipe.relevance, "local");
  set_default(recipe.prototype_size, 1);
  if (table.dissimilarities.empty()) set_default(recipe.distance, {"ichino-yaguchi"});
}

std::shared_ptr<const Method> de_carvalho_method(const Recipe& recipe) {
  return std::make_shared<const DeCarvalho>(recipe);
}

}  // namespace

Preset de_carvalho_preset() {
  return {.name = DeCarvalho::kName,
          .complete = complete_de_carvalho,
          .method = de_carvalho_method,
          .refused_options = {"base", "heuristics", "consensus"},
          .always_uses_distance = true,
          .takes_several_matrices = true,
          .restarts_are_members = true};
}

}  // namespace coterie
