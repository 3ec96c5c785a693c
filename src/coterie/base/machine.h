#pragma once

#include <optional>
#include <string>

#include "coterie/base/index.h"

namespace coterie {

/// What Linux's control groups allow a process. Each is empty if there is no limit.
struct CgroupLimits {
  std::optional<Index> bytes;
  std::optional<Index> cores;  ///< The quota of processor time, rounded up.
};

/// The least limits of the process's own cgroup and of those above it, in version 1 or 2. A container sets them on
/// the top group that the process can see, and Slurm on the job's group, some levels above the task's. `root` is put
/// before every path, from /proc/self on.
[[nodiscard]] CgroupLimits cgroup_limits(const std::string& root = "");

/// The machine's memory in bytes, or the cgroup's limit if that is less.
[[nodiscard]] Index usable_memory();

}  // namespace coterie
