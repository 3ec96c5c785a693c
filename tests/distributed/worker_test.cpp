#include "coterie/distributed/worker.h"

#include <gtest/gtest.h>

#include <set>

#include "coterie/coterie.h"
#include "coterie/distributed/shard.h"
#include "coterie/store/ipc.h"
#include "coterie/store/result_file.h"

namespace coterie {
namespace {

/// Does each job alone, last first, on copies that have been through bytes.
class DistantExecutor final : public Executor {
 public:
  mutable std::set<Batch::Kind> kinds;

  [[nodiscard]] std::vector<JobOutput> run(std::string_view, const Batch& batch, const Objects& objects,
                                           Index count) const override {
    kinds.insert(batch.kind);
    const Objects copy = unpack_objects(pack_objects(objects));
    const Worker worker(unpack<Batch>(pack(batch)), copy);
    std::vector<JobOutput> outputs(count);
    for (Index job = count; job-- > 0;) {
      outputs[job] = unpack<std::vector<JobOutput>>(pack(worker.run(job, job + 1))).at(0);
    }
    return outputs;
  }
};

Table cloud() { return generate("blobs", {.rows = 60, .features = 3, .spread = 20}); }

TEST(Jobs, WorkersGiveTheResultOfOneProcess) {
  for (const std::string preset : {"auto", "hadjitodorov", "pelka"}) {
    const Recipe recipe{.preset = preset, .k = {{2, 4}}, .members = 6, .null_tables = 4};
    const std::string expected = to_json(cluster(cloud(), recipe));
    const auto executor = std::make_shared<DistantExecutor>();
    EXPECT_EQ(to_json(cluster(cloud(), recipe, {.executor = executor})), expected) << preset;
    EXPECT_EQ(executor->kinds, (std::set{Batch::Kind::members, Batch::Kind::structure}));
  }
}

TEST(Jobs, WorkersAndShardsAgreeWithARunThatStopsItsTrialsEarly) {
  const Table table = generate("blobs", {.rows = 4000, .features = 2, .clusters = 3, .spread = 0.7});
  const Recipe recipe{.k = 3, .members = 10, .base = {{"kmeans"}}, .null_tables = 0};
  Index trials = 0;
  const auto count_trials = [&](std::string_view stage, Index, Index total) {
    if (stage == "trials") trials = total;
  };
  const Result here = cluster(table, recipe, {.progress = count_trials});
  EXPECT_EQ(trials, 20);
  EXPECT_EQ(cluster(table, recipe, {.executor = std::make_shared<DistantExecutor>()}).confidence, here.confidence);
  EXPECT_EQ(join_shards({fit_shard(table, recipe, 1, 1)}, {"1"}, {}).confidence, here.confidence);
}

TEST(Jobs, WorkersGiveTheSearchOfOneProcessAndItSurvivesPacking) {
  const SearchOptions quick{.population = 2, .generations = 1, .runs = 2, .fresh_runs = 2};
  const std::string expected = to_json(search(cloud(), {}, quick));
  const auto executor = std::make_shared<DistantExecutor>();
  EXPECT_EQ(to_json(load_result<SearchResult>(save_result(search(cloud(), {}, quick, {.executor = executor})))),
            expected);
  EXPECT_TRUE(executor->kinds.contains(Batch::Kind::configurations));
}

TEST(Jobs, WorkersDrawTheReferencesOfRcsiUnderAnyPreset) {
  for (const std::string preset : {"hadjitodorov", "monti"}) {
    const Recipe recipe{.preset = preset, .k = {{2, 3}}, .members = 6, .k_rule = "rcsi", .null_tables = 2};
    const auto executor = std::make_shared<DistantExecutor>();
    EXPECT_EQ(to_json(cluster(cloud(), recipe, {.executor = executor})), to_json(cluster(cloud(), recipe))) << preset;
    EXPECT_TRUE(executor->kinds.contains(Batch::Kind::rcsi));
  }
}

TEST(CustomClusterer, ServesOnEveryThreadOfTheRunThatIsGivenIt) {
  const Recipe recipe{.k = 2, .members = 20, .base = {{"custom"}}};
  const Table table = Table::numeric(Matrix<double>(6, 1, {-3, -2, -1, 1, 2, 3}));
  const auto by_sign = [](const Matrix<float>& data, int, std::uint64_t) {
    std::vector<Label> signs;
    for (const float value : data.values()) signs.push_back(value > 0 ? 70 : 0);
    return signs;
  };
  EXPECT_EQ(cluster(table, recipe, {.threads = 3, .clusterer = by_sign}).partition, Partition({0, 0, 0, 1, 1, 1}));
  EXPECT_THROW((void)cluster(table, recipe), InputError);
}

}  // namespace
}  // namespace coterie
