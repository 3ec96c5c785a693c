#pragma once

#include <functional>

namespace coterie {

/// Runs `own` on this thread while up to `helpers` pooled threads run `shared`, and returns when all that
/// started have finished. Neither may throw. Several threads may call at once, and so may a forked child.
void run_with_helpers(int helpers, const std::function<void()>& shared, const std::function<void()>& own);

/// The cores that this process may run on, or as many as its cgroup's quota of time can keep busy.
[[nodiscard]] int available_cores();

}  // namespace coterie
