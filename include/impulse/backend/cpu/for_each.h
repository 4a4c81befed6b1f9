#pragma once

#include <impulse/backend/cpu/submit.h>
#include <impulse/backend/cpu/threads.h>

#include <chrono>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

/// From this many items on, even the cheapest loop gains from more threads.
inline constexpr index surely_parallel = index{1} << 16;

/// Calls `body(first, last)` on pieces that cover `[0, count)`.
template <class Body>
void for_each_piece(index count, const Body& body) {
  index done = 0;
#if defined(IMPULSE_USE_TBB)
  // A hundred items may be nanoseconds of work or minutes, and only running a few of them tells which.
  if (count > 2 && count < surely_parallel) {
    using clock = std::chrono::steady_clock;
    constexpr std::chrono::microseconds worth_sharing{30};
    done = divide_up<index>(count, 64);
    const auto start = clock::now();
    body(0, done);
    if ((clock::now() - start) * (count - done) < worth_sharing * done) return body(done, count);
  }
#endif
  const index rest = count - done;
  const index pieces = rest <= 2 || thread_count() == 1 ? lesser<index>(rest, 1) : lesser(rest, 16 * thread_count());
  cpu::run_tiles(pieces, [&](index piece) {
    body(done + seq::part_start(rest, pieces, piece), done + seq::part_start(rest, pieces, piece + 1));
  });
}

/// All is passed by value, so that the compiler knows that no store in the loop changes it.
template <class Function, class... Arguments>
void visit(index first, index last, Function function, Arguments... arguments) {
  for (index i = first; i < last; ++i) function(i, arguments...);
}

template <int BlockSize, class Count, class Function, class... Arguments>
void for_each_index_on(context& call, std::integral_constant<int, BlockSize> /*unused*/, const Count& count,
                       const Function& function, const Arguments&... arguments) {
  const auto body = [function](index live, const auto&... resolved) {
    cpu::for_each_piece(live, [&](index first, index last) { cpu::visit(first, last, function, resolved...); });
  };
  cpu::submit(call, body, count, arguments...);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
