#pragma once

#include <impulse/backend/cpu/chain.h>
#include <impulse/backend/cpu/fold.h>
#include <impulse/backend/cpu/submit.h>
#include <impulse/backend/seq/prefetch.h>
#include <impulse/backend/seq/scan.h>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

/// Scans a whole tile that is not the last. `pass_on(total)` adds to the running sum, and returns what that was before.
template <class Accumulator, bool Inclusive, class Input, class Output, class Operator, class PassOn>
void scan_tile(Input input, Output output, Operator& op, PassOn pass_on) {
  if constexpr (laned<Accumulator>) {
    constexpr index length = tile_items / index{lane_count};
    static_assert(length * lane_count == tile_items);
    auto sums = cpu::fold_lanes<Accumulator>(input, length, op);
    Accumulator start = pass_on(seq::fold(sums.of[0], sums.of + 1, lane_count - 1, op));
    seq::scan<Accumulator, false>(sums.of, lane_count, sums.of, start, op);
    // The tile that this thread is likely to draw next comes into cache meanwhile.
    const index next = thread_count() * tile_items;
    for (index i = 0; i < length; ++i) {
      seq::prefetch(input, next + i * index{lane_count});
      seq::prefetch(output, next + i * index{lane_count});
      cpu::each_lane([&](index lane) {
        seq::scan_step<Inclusive>(sums.of[lane], input + (lane * length + i), output + (lane * length + i), op);
      });
    }
  } else {
    seq::scan<Accumulator, Inclusive>(input, tile_items, output, pass_on(cpu::fold<Accumulator>(input, tile_items, op)),
                                      op);
  }
}

template <class Accumulator, bool Inclusive, class Input, class Output, class Init, class Operator>
void scan(Input input, index count, Output output, const Init& init, Operator op) {
  if (count <= 2 * tile_items) return seq::scan<Accumulator, Inclusive>(input, count, output, init, op);
  if constexpr (std::is_same_v<Init, none>) {
    const auto first = static_cast<Accumulator>(*input);
    seq::write(output + 0, first);
    cpu::scan<Accumulator, Inclusive>(input + 1, count - 1, output + 1, first, op);
  } else {
    auto running = static_cast<Accumulator>(init);
    chain::run(count, [&](chain::link link, index first, index size) {
      Operator own = op;
      if (first + size == count) {
        const Accumulator before = link.in_turn([&] { return std::move(running); });
        return seq::scan<Accumulator, Inclusive>(input + first, size, output + first, before, own);
      }
      cpu::scan_tile<Accumulator, Inclusive>(input + first, output + first, own, [&](Accumulator total) {
        return link.in_turn([&] {
          Accumulator before = running;
          seq::absorb(running, std::move(total), own);
          return before;
        });
      });
    });
  }
}

template <class Accumulator, bool Inclusive, class Input, class Count, class Output, class Init, class Operator>
void scan_on(context& call, std::type_identity<Accumulator> /*unused*/, std::bool_constant<Inclusive> /*unused*/,
             const Input& input, const Count& count, const Output& output, const Init& init, const Operator& op) {
  const auto body = [op](const auto&... resolved) { cpu::scan<Accumulator, Inclusive>(resolved..., op); };
  cpu::submit(call, body, input, count, output, init);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
