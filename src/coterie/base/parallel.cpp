#include "coterie/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <string>
#include <utility>

#include "coterie/base/machine.h"
#include "coterie/base/message.h"
#include "coterie/base/run_limits.h"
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
  MemoryScope::Limits limits;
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

MemoryScope::Limits limits_in_force() {
  return this_thread.limits.run == this_thread.options ? this_thread.limits : MemoryScope::Limits{this_thread.options};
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
  const MemoryScope::Limits limits = this_thread.limits;
  const auto help = [&] {
    this_thread.is_helper = true;
    this_thread.options = options;
    this_thread.limits = limits;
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

void announce(const Diagnostic& note) {
  const RunOptions* options = this_thread.options;
  if (this_thread.loop == nullptr && options != nullptr && options->announce) options->announce(note);
}

int thread_count() {
  const RunOptions* options = this_thread.options;
  const int asked =
      options != nullptr && options->threads > 0 ? std::min(options->threads, kMaxThreads) : available_cores();
  return static_cast<int>(std::clamp<double>(limits_in_force().max_threads, 1, asked));
}

Index whole_memory_budget() {
  const RunOptions* options = this_thread.options;
  // The default does not follow what is free at the moment, so that the same command gives the same answer.
  return options != nullptr && options->max_memory > 0 ? options->max_memory : usable_memory() / 4 * 3;
}

Index memory_budget() {
  const Index whole = whole_memory_budget();
  const double held = limits_in_force().held;
  return held < static_cast<double>(whole) ? std::max<Index>(1, whole - static_cast<Index>(held)) : 1;
}

MemoryScope MemoryScope::holding(double bytes) {
  Limits limits = limits_in_force();
  limits.held += bytes;
  return MemoryScope(limits);
}

MemoryScope MemoryScope::for_jobs(double bytes_each) {
  Limits limits = limits_in_force();
  limits.max_threads = std::min(limits.max_threads, static_cast<double>(memory_budget()) / std::max(1.0, bytes_each));
  return MemoryScope(limits);
}

MemoryScope::MemoryScope(Limits limits) : outer_(std::exchange(this_thread.limits, limits)) {}

MemoryScope::~MemoryScope() { this_thread.limits = outer_; }

}  // namespace coterie
