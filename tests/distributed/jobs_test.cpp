#include "coterie/plan/jobs.h"

#include <gtest/gtest.h>

#include <set>

#include "coterie/base/custom_clusterer.h"
#include "coterie/coterie.h"
#include "coterie/store/ipc.h"

namespace coterie {
namespace {

/// Does each job alone, last first, on copies that have been through bytes.
Workers distant_workers(std::set<Batch::Kind>& kinds) {
  return [&kinds](std::string_view, const Batch& batch, const Objects& objects, Index count) {
    kinds.insert(batch.kind);
    const Objects copy = unpack_objects(pack_objects(objects));
    const Work work(unpack<Batch>(pack(batch)), copy);
    std::vector<JobOutput> outputs(count);
    for (Index job = count; job-- > 0;) {
      outputs[job] = unpack<std::vector<JobOutput>>(pack(work.run(job, job + 1))).at(0);
    }
    return outputs;
  };
}

Table cloud() { return generate("blobs", {.rows = 60, .features = 3, .spread = 20}); }

TEST(Jobs, WorkersGiveTheResultOfOneProcess) {
  for (const std::string preset : {"auto", "hadjitodorov", "pelka"}) {
    const Recipe recipe{.preset = preset, .k = {{2, 4}}, .members = 6, .null_tables = 4};
    const std::string expected = to_json(cluster(cloud(), recipe));
    std::set<Batch::Kind> kinds;
    const WorkersScope scope(distant_workers(kinds));
    EXPECT_EQ(to_json(cluster(cloud(), recipe)), expected) << preset;
    EXPECT_EQ(kinds, (std::set{Batch::Kind::members, Batch::Kind::structure}));
  }
}

TEST(Jobs, WorkersGiveTheSearchOfOneProcessAndItSurvivesPacking) {
  const SearchOptions quick{.population = 2, .generations = 1, .runs = 2, .fresh_runs = 2};
  const std::string expected = to_json(search(cloud(), {}, quick));
  std::set<Batch::Kind> kinds;
  const WorkersScope scope(distant_workers(kinds));
  EXPECT_EQ(to_json(unpack<SearchResult>(pack(search(cloud(), {}, quick)))), expected);
  EXPECT_TRUE(kinds.contains(Batch::Kind::designs));
}

TEST(CustomClusterer, ServesOnEveryThreadButOnlyWithinItsScope) {
  const Recipe recipe{.k = 2, .members = 20, .base = {{"custom"}}};
  const Table table = Table::numeric(Matrix<double>(6, 1, {-3, -2, -1, 1, 2, 3}));
  {
    const CustomScope scope([](const Matrix<float>& data, int, std::uint64_t) {
      std::vector<Label> signs;
      for (const float value : data.values()) signs.push_back(value > 0 ? 70 : 0);
      return signs;
    });
    EXPECT_EQ(cluster(table, recipe, {.threads = 3}).partition, Partition({0, 0, 0, 1, 1, 1}));
  }
  EXPECT_THROW((void)cluster(table, recipe), InputError);
}

}  // namespace
}  // namespace coterie
