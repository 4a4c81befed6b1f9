// A unit of queued work, and whether this thread is inside one.
#pragma once

#include <impulse/detail/config.h>

#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <thread>
#include <utility>
#include <vector>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

/// While one lives, this thread is running a user's callable.
class task_scope {
 public:
  task_scope() noexcept : outer_(std::exchange(flag(), true)) {}
  ~task_scope() { flag() = outer_; }
  task_scope(const task_scope&) = delete;
  task_scope& operator=(const task_scope&) = delete;

  [[nodiscard]] static bool active() noexcept { return flag(); }

 private:
  static bool& flag() noexcept {
    thread_local bool inside = false;
    return inside;
  }

  bool outer_;
};

/// What a task threw. Its stream skips all that is queued before a wait has reported it.
struct failure {
  std::exception_ptr error;
  std::thread::id caller;  ///< who queued the task
  bool reported = false;
};

/// The scheduler's mutex guards all but `done`. Once that is set, `failed` never changes.
struct task {
  std::function<void()> body;
  std::shared_ptr<task> awaits;                ///< the event that this stream was told to wait for
  std::vector<std::shared_ptr<task>> follows;  ///< what the rules of the default stream put before it
  std::shared_ptr<failure> failed;             ///< what it threw, or why it is skipped
  std::thread::id caller = std::this_thread::get_id();
  bool watched = false;  ///< whether a thread sleeps until it is done
  std::atomic<bool> done = false;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
