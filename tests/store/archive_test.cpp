#include "coterie/store/archive.h"

#include "coterie/base/message.h"
#include "coterie/pipeline/cluster.h"
#include "coterie/store/members_file.h"
#include "coterie/store/result_file.h"
#include "coterie/store/serialize.h"
#include "support/samples.h"

namespace coterie {
namespace {

// One type as three releases might store it.

struct FirstPoint {
  int x = 0;
};

struct SecondPoint {
  int x = 0;
  std::string name = "unnamed";
};

struct ThirdPoint {
  int x = 0;
  std::string name = "unnamed";
  double weight = 1;
};

void serialize(Archive& archive, FirstPoint& point) {
  archive(point.x);
  archive.added();
}

void serialize(Archive& archive, SecondPoint& point) {
  archive(point.x);
  archive.added(point.name);
}

void serialize(Archive& archive, ThirdPoint& point) {
  archive(point.x);
  archive.added(point.name, point.weight);
}

/// Two values are stored, so that the second shows whether the first was read to its end.
template <class Read, class Written>
Read stored_and_read(const Written& value, std::uint32_t version = Archive::kFormatVersion) {
  Archive writer = Archive::writing("test", version);
  writer.write(std::vector{value, value});
  const std::string bytes = writer.finish();
  Archive reader = Archive::reading("test", bytes);
  EXPECT_EQ(reader.version(), version);
  std::vector<Read> values;
  reader(values);
  reader.require_end();
  return values.at(1);
}

TEST(Archive, FieldsThatAFileLacksKeepTheirDefaults) {
  using testing::FieldsAre;
  EXPECT_THAT(stored_and_read<ThirdPoint>(FirstPoint{7}, 1), FieldsAre(7, "unnamed", 1));
  EXPECT_THAT(stored_and_read<ThirdPoint>(FirstPoint{7}), FieldsAre(7, "unnamed", 1));
  EXPECT_THAT(stored_and_read<ThirdPoint>(SecondPoint{7, "a"}), FieldsAre(7, "a", 1));
  EXPECT_THAT(stored_and_read<ThirdPoint>(ThirdPoint{7, "a", 2}), FieldsAre(7, "a", 2));
}

TEST(Archive, AFieldFromALaterReleaseIsRefused) {
  EXPECT_THAT([] { stored_and_read<SecondPoint>(ThirdPoint()); }, test::refuses_with("upgrade coterie"));
}

Remarks remarks_with_references() {
  Remarks remarks;
  remarks.warn("example", message("Row {} of cluster {} needs {}.", RowRef{4}, ClusterRef{1}, option("k", 3)));
  return remarks;
}

TEST(Archive, TheSentencesOfFormat1BecomeDiagnostics) {
  const auto read = stored_and_read<Remarks>(remarks_with_references(), 1);
  EXPECT_THAT(read.warnings, testing::ElementsAre("Row 5 of cluster 2 needs -k 3."));
  EXPECT_TRUE(read.has("unclassified"));
}

TEST(Archive, DiagnosticsSurviveShardsAndStoredResults) {
  Table table = test::clear_blobs(30);
  table.remarks = remarks_with_references();
  const Shard shard = load_shard(save_shard(fit_shard(table, {.preset = "hadjitodorov", .k = 3, .members = 4}, 1, 1)));
  EXPECT_TRUE(join_shards({shard}, {"shard"}).remarks.diagnostics.at(0) == table.remarks.diagnostics[0]);

  const Result result = cluster(table, {.preset = "hadjitodorov", .members = 4, .null_tables = 0});
  const auto unpacked = load_result<Result>(save_result(result));
  EXPECT_TRUE(unpacked.remarks.diagnostics == result.remarks.diagnostics);
  EXPECT_EQ(unpacked.k_ranking, result.k_ranking);
}

}  // namespace
}  // namespace coterie
