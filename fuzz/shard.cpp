// A shard's file, joined as if it were the only one.

#include "coterie/distributed/shard.h"

#include "coterie/base/error.h"
#include "coterie/store/members_file.h"
#include "sealed.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace coterie;
  try {
    std::ignore = join_shards({load_shard(fuzz::resealed("shard", {data, size}))}, {"shard"});
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
