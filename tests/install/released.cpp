// A program that uses the public names as the manual of each release shows them. A change that needs an edit here
// breaks users, and so needs an upgrade step in the changelog.

#include <coterie/base/dendrogram.h>
#include <coterie/base/error.h>
#include <coterie/base/index.h>
#include <coterie/base/matrix.h>
#include <coterie/base/partition.h>
#include <coterie/base/remarks.h>
#include <coterie/base/run_options.h>
#include <coterie/base/version.h>
#include <coterie/coterie.h>
#include <coterie/data/aggregate.h>
#include <coterie/data/generators.h>
#include <coterie/data/table.h>
#include <coterie/ensemble/ensemble.h>
#include <coterie/pipeline/cluster.h>
#include <coterie/pipeline/distances.h>
#include <coterie/report/report.h>
#include <coterie/store/json.h>
#include <coterie/store/model_file.h>
#include <coterie/validate/compare.h>

#include <iostream>

namespace {

using namespace coterie;
using Names = std::vector<std::string>;
using Reals = std::vector<double>;

void expect(bool holds, int line = __builtin_LINE()) {
  if (!holds) throw std::logic_error("failed at line " + std::to_string(line));
}

/// Compiles only if each value has its type.
template <class... Types>
void have_types(const std::type_identity_t<Types>&...) {}

void use_base() {
  Matrix<double> matrix(2, 2, 1.0);
  matrix(0, 1) = matrix.row(1)[0] + matrix.values()[0];
  expect(matrix == Matrix<double>(2, 2, Reals{1, 2, 1, 1}) && matrix.rows() == matrix.columns() && !matrix.empty());

  const Partition partition = Partition::from_names(Names{"a", "a", "b", ""});
  expect(partition == Partition(std::vector<Label>{0, 0, 1, kNoLabel}) && partition[2] == partition.labels()[2]);
  expect(partition.size() == 4 && partition.k() == 2 && partition.cluster_sizes()[0] == 2);
  expect(KRange(3).is_single() && KRange(2, 5).least == 2 && KRange(2, 5).most == 5 && KRange() == KRange(0));

  const Dendrogram tree{.merges = {{.left = 0, .right = 1, .height = 1}}, .sample = {}};
  expect(tree.objects() == 2 && tree.cut(2).k() == 2 && tree.leaf_order().size() == 2 && tree.lifetime(2) >= 0);
  expect(tree.of_sample({3, 5}).sample.size() == 2);

  Remarks remarks;
  remarks.note("chosen", "a");
  remarks.warn("doubted", "b");
  expect(remarks.notes == Names{"a"} && remarks.warnings == Names{"b"} && remarks.diagnostics[1].code == "doubted");

  const std::invalid_argument& error = InputError("invalid_value", "text");
  expect(std::string(error.what()) == "text" && !version().empty());
}

void use_tables() {
  const Reals doubles{1, 2, 3, 4};
  const std::vector<float> floats{2, 3, 4, 5};
  const Column interval{.name = "x",
                        .type = ColumnType::interval,
                        .values = Numbers(doubles.data(), 4, 1),
                        .upper = Numbers(floats.data(), 4, 1, nullptr),
                        .sets = {},
                        .histograms = {},
                        .levels = {},
                        .taxonomy = {.inner_names = {}, .parents = {}},
                        .not_applicable = {}};
  expect(interval.size() == 4 && !interval.is_missing(0) && interval.cell(0) == "[1, 2]" && interval.upper[3] == 5);
  expect(interval.select(std::vector<Index>{1}).values.size() == 1 &&
         name_of(ColumnType::weighted_set) == "weighted-set");
  have_types<std::vector<ColumnType>>(
      {ColumnType::numeric, ColumnType::ordinal, ColumnType::categorical, ColumnType::set, ColumnType::histogram});
  expect(Share{.level = 0, .weight = 1} == Share{0, 1} && Bin{.lower = 0, .upper = 1, .weight = 1} == Bin{0, 1, 1});
  have_types<Rule, NamedMatrix>(
      {.premise = {.column = "x", .levels = {}, .lower = 0, .upper = 1}, .conclusion = {}, .hierarchical = true},
      {.name = "d", .square = std::make_shared<const Matrix<double>>()});

  const Table table{.columns = {{.name = "y", .values = doubles}},
                    .dissimilarities = {},
                    .rules = {},
                    .ids = {"a", "b", "c", "d"},
                    .truth = std::nullopt,
                    .annotations = {},
                    .remarks = {}};
  expect(table.select(std::vector<Index>{2}).id(0) == "c");
  const Column key = Column::categorical("key", Names{"p", "p", "q", "q"});
  expect(aggregate(table, key, {.breaks = {}, .bins = 2, .sets = false}).rows() == 2);

  const DistanceResult found = distances(Table::numeric({2, 2, {0, 0, 3, 4}}), {.distance = {{"manhattan"}}}, {});
  expect(found.square(0, 1) == 7);
  have_types<Recipe, Remarks>(found.recipe, found.remarks);
}

void use_ensembles() {
  const Labeling member(std::vector<Label>{0, 0, 1, 1, kNoLabel}, nullptr);
  expect(member.size() == 5 && member.k() == 2 && member.labelled() == 4 && member[4] == kNoLabel && !member.member());
  expect(member.labels().size() == 5 && member.cluster_sizes() == std::vector<Index>{2, 2});
  expect(member.visit([](auto labels) { return Labeling::is_missing(labels[4]); }));
  have_types<std::vector<Label>, Labeling>(member.given_labels(), member.select(std::vector<Index>{0}));

  const Ensemble members(std::vector<Labeling>{member, member});
  expect(members.size() == 2 && members.objects() == 5 && members.has_missing() &&
         members.end() - members.begin() == 2);
  expect(members.select(std::vector<Index>{0})[0].size() == 1 && Ensemble::kMostMembers >= 65535);

  const Partition partition(std::vector<Label>{0, 0, 1, 1});
  expect(combine(Ensemble(std::vector<Partition>{partition, partition}), {.k = 2}, {}).partition == partition);
  const Score score = compare(partition, partition).front();
  expect(score.value == compare(partition, partition, score.name));
}

void use_recipes() {
  const Recipe recipe{.preset = "auto",
                      .k = KRange(2, 3),
                      .seed = 1,
                      .log = true,
                      .center = true,
                      .top_features = 1,
                      .scale = "none",
                      .members = 1,
                      .base = Names{},
                      .heuristics = Names{},
                      .member_k = 1,
                      .random_k = KRange(2, 3),
                      .max_rounds = 1,
                      .weak_rounds = 1,
                      .projection_size = 1,
                      .item_share = 0.5,
                      .unsampled = "missing",
                      .feature_share = 0.5,
                      .noise_share = 0.5,
                      .hybrid_share = 0.5,
                      .resampling = "bootstrap",
                      .item_chances = Reals{},
                      .feature_chances = Reals{},
                      .consensus = "average",
                      .restarts = 1,
                      .min_cluster_size = 1,
                      .k_rule = "pac",
                      .null_tables = 1,
                      .index_on = "data",
                      .distance = Names{},
                      .gamma = 0.5,
                      .order = 1.5,
                      .similarity = "jaccard",
                      .feature_weights = Reals{},
                      .relevance = "local",
                      .groups = Names{},
                      .prototype_size = 1};
  expect(recipe != Recipe{});
}

void use_results() {
  const Table table = generate(generator_names().front()).select(std::vector<Index>{0, 1});
  expect(table.rows() == 2);
  const Table blobs = generate("blobs", {.rows = 45, .seed = 1, .features = 2, .clusters = 3, .spread = 0.3});
  Index reports = 0;
  const RunOptions options{
      .threads = 1, .max_memory = 1'000'000'000, .progress = [&](std::string_view, Index, Index) { ++reports; }};
  const Result result = cluster(blobs, {.preset = "monti", .k = KRange(2, 4), .members = 6, .null_tables = 3}, options);
  expect(reports > 0 && result.chosen_k >= 2 && result.confidence.size() == 45 && !result.scores.empty());
  have_types<Ensemble, std::shared_ptr<const Dendrogram>, std::optional<Relevance>, std::vector<Index>, Remarks>(
      result.ensemble, result.tree, result.relevance, result.candidate_rows, result.remarks);
  have_types<std::optional<bool>, std::optional<double>, std::string>(result.structure.found, result.structure.p_value,
                                                                      result.structure.reason);
  const Candidate& first = result.candidates.front();
  have_types<int, Partition, Ensemble, std::shared_ptr<const Dendrogram>, std::optional<Relevance>, Remarks>(
      first.k, first.partition, first.ensemble, first.tree, first.relevance, first.remarks);
  const Stability stability = first.stability.value_or(Stability{});
  expect(first.scores.contains("pac") && stability.cdf.size() == 101 && stability.cluster_consensus.size() == 2 &&
         stability.item_consensus.rows() == 45);
  have_types<Relevance, Structure>({.matrices = {}, .weights = {}}, {.found = true, .p_value = 0.5, .reason = ""});
  expect(recipe_from_json(to_json(result, blobs.ids)) == result.recipe);

  const std::shared_ptr<const Model> model = load_model(save_model(*result.model));
  const Prediction next = predict(*model, blobs, PredictOptions{.with_shares = true}, options);
  expect(next.labels.size() == 45 && next.shares.columns() == clusters_of(*model) && columns_of(*model).size() == 2);
  have_types<Reals, std::vector<bool>, Remarks, Recipe>(next.confidence, next.novel, next.remarks, recipe_of(*model));

  const SearchOptions wanted{
      .population = 2, .generations = 1, .mutation_rate = 0.1, .runs = 1, .fresh_runs = 2, .fitness = "purity"};
  const SearchResult found = search(blobs, {.k = 3}, wanted, options);
  expect(found.used_truth && found.generations.size() == 2 && found.options.runs == 1 && found.best.members() > 0);
  const Individual& best = found.best;
  have_types<std::string, double, Names, double, double, Result>(best.chromosome, best.fitness, best.heuristics(),
                                                                 found.fresh, found.fresh_error, found.result);
  const Report page = report(found, blobs, "a command");
  const Figure& figure = page.figures.at(0);
  expect(!figure.name.empty() && !figure.svg.empty() && !report(result, blobs).html.empty() && !to_json(found).empty());
}

}  // namespace

int main() {
  try {
    for (const auto use : {use_base, use_tables, use_ensembles, use_recipes, use_results}) use();
    std::cout << "ok";
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
