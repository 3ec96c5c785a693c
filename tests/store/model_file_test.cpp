#include "coterie/store/model_file.h"

#include "coterie/base/random.h"
#include "coterie/pipeline/cluster.h"
#include "coterie/store/archive.h"
#include "coterie/store/json.h"
#include "support/samples.h"

namespace coterie {
namespace {

using test::refuses_with;

constexpr std::size_t kHeading = std::string_view("coterie model\n").size();

std::string small_model(const std::string& preset) {
  return save_model(*cluster(test::clear_blobs(12), {.preset = preset, .k = 2, .members = 4}).model);
}

TEST(ModelFile, SavesTheSameBytesAfterARoundTrip) {
  const std::string bytes = small_model("auto");
  EXPECT_EQ(save_model(*load_model(bytes)), bytes);
}

TEST(ModelFile, NamesWhatIsWrongWithAFile) {
  const std::string bytes = small_model("hadjitodorov");
  std::string newer = bytes;
  newer[kHeading] = 99;
  std::string flipped = bytes;
  ++flipped[bytes.size() / 2];
  EXPECT_THAT([&] { (void)load_model(newer); }, refuses_with("format version 99"));
  EXPECT_THAT([&] { (void)load_model(flipped); }, refuses_with("damaged"));
  EXPECT_THAT([&] { (void)load_model("id,cluster\n"); }, refuses_with("not a coterie model"));
  for (const std::size_t size : {kHeading, kHeading + 5, bytes.size() - 1}) {
    EXPECT_THAT([&] { (void)load_model(bytes.substr(0, size)); }, refuses_with("cut short"));
  }
}

TEST(ModelFile, DamageUnderAValidChecksumIsRefusedOrHarmless) {
  const Table table = test::clear_blobs(5);
  Random random(0);
  int refused = 0;
  for (const char* preset : {"auto", "hadjitodorov", "pelka", "de-carvalho"}) {
    const std::string bytes = small_model(preset);
    for (int trial = 0; trial < 250; ++trial) {
      std::string payload = bytes.substr(kHeading + 4, bytes.size() - kHeading - 12);
      payload[random.below(std::ssize(payload))] = static_cast<char>(random.bits());
      Archive archive = Archive::writing("model");
      archive.bytes(payload.data(), payload.size());
      try {
        EXPECT_EQ(predict(*load_model(archive.finish()), table).labels.size(), 5);
      } catch (const InputError&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 50);
}

TEST(RecipeJson, ComesBackWholeFromAResult) {
  const Result result = cluster(test::clear_blobs(),
                                {.preset = "hadjitodorov", .seed = UINT64_MAX, .center = true, .feature_share = 0.1});
  EXPECT_TRUE(recipe_from_json(to_json(result)) == result.recipe);
  EXPECT_TRUE(recipe_from_json(R"({"k": [2, 5], "base": ["kmeans"]})") ==
              (Recipe{.k = KRange(2, 5), .base = {{"kmeans"}}}));
  EXPECT_THAT([] { (void)recipe_from_json(R"({"membres": 5})"); }, refuses_with("'membres'"));
  EXPECT_THAT([] { (void)recipe_from_json(R"({"format_version": 2})"); }, refuses_with("upgrade"));
  EXPECT_THAT([] { (void)recipe_from_json(std::string(100'000, '[')); }, refuses_with("nested"));
}

}  // namespace
}  // namespace coterie
