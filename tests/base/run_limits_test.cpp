#include "coterie/base/run_limits.h"

#include <gmock/gmock.h>

#include "coterie/base/cost.h"
#include "coterie/base/dissimilarities.h"
#include "coterie/base/error.h"
#include "support/squares.h"

namespace coterie {
namespace {

TEST(MemoryScope, WhatIsHeldLeavesLessOnEveryThreadUntilItIsGivenBack) {
  const RunScope scope({.threads = 3, .max_memory = 1000});
  {
    const MemoryScope first = MemoryScope::holding(300);
    const MemoryScope second = MemoryScope::holding(100);
    std::vector<Index> seen(200);
    parallel_for(200, [&](Index i) { seen[i] = memory_budget(); });
    EXPECT_THAT(seen, testing::Each(600));
    EXPECT_THAT([] { require_memory(700, "it", "stop"); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("1100 bytes with the rest of the run")));
    const RunScope other({.max_memory = 5000});
    EXPECT_EQ(memory_budget(), 5000);
  }
  EXPECT_EQ(memory_budget(), 1000);
}

TEST(MemoryScope, LargeJobsGetFewerThreadsButAlwaysOne) {
  const RunScope scope({.threads = 8, .max_memory = 1000});
  for (const auto& [bytes, threads] : {std::pair(1, 8), {300, 3}, {5000, 1}}) {
    const MemoryScope jobs = MemoryScope::for_jobs(bytes);
    EXPECT_EQ(thread_count(), threads);
  }
}

TEST(Cost, OnlyALongStepIsAnnounced) {
  std::vector<std::string> notes;
  const RunScope scope({.announce = [&](const Diagnostic& note) { notes.push_back(note.message.text()); }});
  announce_if_long(5, 1e6, "A step", "");
  announce_if_long(600, 2.5e9, "A step", "");
  EXPECT_THAT(notes, testing::ElementsAre(testing::HasSubstr("roughly 10 minutes and up to 2.5 GB")));
}

TEST(Dissimilarities, AViewOfSomeObjectsIsTheirSubmatrix) {
  const Matrix<double> square = test::random_square(41, 0);
  for (Index count = 1; count <= 41; ++count) {
    const std::vector<Index> objects = Random(count).sample(41, count);
    EXPECT_EQ(Dissimilarities::of(square, objects).tabulate(), submatrix(square, objects));
  }
}

}  // namespace
}  // namespace coterie
