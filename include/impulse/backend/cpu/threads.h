// Spreads numbered tiles of work over oneTBB's threads, or runs them on this one in a build without oneTBB.
#pragma once

#include <impulse/backend/cpu/task.h>
#include <impulse/backend/seq/team.h>

#if defined(IMPULSE_USE_TBB)
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

#if defined(IMPULSE_USE_TBB)

inline index thread_count() { return ::tbb::this_task_arena::max_concurrency(); }

/// Calls `function` once for each tile. Tiles start in order, and a thread finishes one before it starts another, so a
/// tile may wait for an earlier one. The first exception stops tiles from starting, and is thrown when the rest are
/// done.
inline void run_tiles(index tiles, seq::part_function function) {
  if (tiles == 1) return function(0);
  std::atomic<index> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr error;
  const auto draw = [&] {
    const task_scope inside;
    try {
      for (index tile = next++; tile < tiles; tile = next++) function(tile);
    } catch (...) {
      next = tiles;
      if (!failed.exchange(true)) error = std::current_exception();
    }
  };
  // Isolation keeps a thread that waits inside oneTBB, here or in a user's callable, from picking up other work.
  const auto work = [&] { ::tbb::this_task_arena::isolate(draw); };
  ::tbb::this_task_arena::isolate([&] {
    // The tiles are all drawn by this thread if need be, whatever becomes of a task group that encloses the call.
    ::tbb::task_group_context own(::tbb::task_group_context::isolated);
    ::tbb::task_group helpers(own);
    for (index i = lesser(tiles, thread_count()); i > 1; --i) helpers.run(work);
    work();
    helpers.wait();
  });
  if (error) std::rethrow_exception(error);
}

#else

inline index thread_count() { return 1; }
inline void run_tiles(index tiles, seq::part_function function) { seq::team{}.run(tiles, function); }

#endif

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
