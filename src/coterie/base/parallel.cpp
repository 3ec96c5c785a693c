#include "coterie/base/parallel.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <fstream>
#include <string>
#include <utility>

#include "coterie/base/message.h"
#include "coterie/base/thread_pool.h"

namespace coterie {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto kProgressInterval = std::chrono::milliseconds(50);
constexpr int kMaxThreads = 1024;

/// What the threads of one parallel loop share.
struct Loop {
  std::atomic<Index> next = 0;
  std::atomic<Index> done = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;

  void fail() {
    if (!failed.exchange(true)) failure = std::current_exception();
  }
};

/// Unwinds a thread whose loop has failed elsewhere.
struct Abandoned : std::exception {};

struct ThreadState {
  const RunOptions* options = nullptr;
  Loop* loop = nullptr;  ///< The outermost loop that this thread is working in.
  bool is_helper = false;
  std::string stage;
  Index done = 0;
  Index total = 0;
  Clock::time_point last_report;
};

thread_local ThreadState this_thread;

void call_progress(bool at_once) {
  ThreadState& state = this_thread;
  if (state.is_helper || state.options == nullptr || !state.options->progress) return;
  const auto now = Clock::now();
  if (!at_once && now - state.last_report < kProgressInterval) return;
  state.last_report = now;
  state.options->progress(state.stage, state.done, state.total);
}

int thread_count() {
  const RunOptions* options = this_thread.options;
  return options != nullptr && options->threads > 0 ? std::min(options->threads, kMaxThreads) : available_cores();
}

/// Three quarters of the machine's memory, or of the container's if that is less. It does not follow what is
/// free at the moment, so that the same command gives the same answer.
Index default_memory_budget() {
  Index bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE);
  if (Index limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit) bytes = std::min(bytes, limit);
  return bytes / 4 * 3;
}

}  // namespace

RunScope::RunScope(RunOptions options) : options_(std::move(options)), outer_(this_thread.options) {
  if (options_.threads < 0)
    throw InputError("out_of_range", message("the number of threads cannot be {}", options_.threads));
  if (options_.max_memory < 0)
    throw InputError("out_of_range", message("the memory budget cannot be {} bytes", options_.max_memory));
  if (this_thread.loop != nullptr) return;
  this_thread.options = &options_;
  this_thread.stage.clear();
  this_thread.done = this_thread.total = 0;
}

RunScope::~RunScope() { this_thread.options = outer_; }

void parallel_for(std::string_view stage, Index count, const std::function<void(Index)>& body) {
  if (this_thread.loop != nullptr || count == 1) {
    if (this_thread.loop != nullptr && this_thread.loop->failed) throw Abandoned{};
    for (Index i = 0; i < count; ++i) body(i);
    return;
  }
  Loop loop;
  const auto work = [&] {
    this_thread.loop = &loop;
    try {
      for (Index i = loop.next++; i < count; i = loop.next++) {
        if (!stage.empty()) this_thread.done = loop.done;
        check_cancelled();
        body(i);
        ++loop.done;
      }
    } catch (...) {
      loop.fail();
    }
    this_thread.loop = nullptr;
  };
  const RunOptions* options = this_thread.options;
  const auto help = [&] {
    this_thread.is_helper = true;
    this_thread.options = options;
    work();
  };
  if (!stage.empty()) report_progress(stage, 0, count);
  const auto helpers = static_cast<int>(std::min<Index>(thread_count(), count) - 1);
  helpers > 0 ? run_with_helpers(helpers, help, work) : work();
  if (loop.failure) std::rethrow_exception(loop.failure);
  if (!stage.empty()) report_progress(stage, count, count);
}

void parallel_for(Index count, const std::function<void(Index)>& body) { parallel_for({}, count, body); }

void parallel_blocks(Index count, Index block, const std::function<void(Index, Index)>& body) {
  parallel_for((count + block - 1) / block, [&](Index i) { body(i * block, std::min(count, (i + 1) * block)); });
}

void report_progress(std::string_view stage, Index done, Index total) {
  ThreadState& state = this_thread;
  if (state.loop != nullptr) return check_cancelled();
  state.stage = stage;
  state.done = done;
  state.total = total;
  call_progress(done == 0 || done == total);
}

void check_cancelled() {
  if (this_thread.loop != nullptr && this_thread.loop->failed) throw Abandoned{};
  call_progress(false);
}

Index memory_budget() {
  static const Index machine = default_memory_budget();
  const RunOptions* options = this_thread.options;
  return options != nullptr && options->max_memory > 0 ? options->max_memory : machine;
}

}  // namespace coterie
