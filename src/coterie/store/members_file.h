#pragma once

#include <string>
#include <string_view>

#include "coterie/distributed/shard.h"

namespace coterie {

[[nodiscard]] std::string save_shard(const Shard& shard);
[[nodiscard]] Shard load_shard(std::string_view bytes);

/// The first line of a file is enough to tell.
[[nodiscard]] bool is_shard(std::string_view start_of_file);

}  // namespace coterie
