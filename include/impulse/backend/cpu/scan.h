#pragma once

#include <impulse/backend/cpu/chain.h>
#include <impulse/backend/cpu/fold.h>
#include <impulse/backend/cpu/submit.h>
#include <impulse/backend/seq/prefetch.h>
#include <impulse/backend/seq/scan.h>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

/// Scans four items. They are folded among themselves first, so the next four wait for one operation and not for four.
template <bool Inclusive, class Accumulator, class Input, class Output, class Operator>
void scan_four(Accumulator& sum, const Input& input, const Output& output, Operator& op) {
  Accumulator own[4];
  for (index i = 0; i < 4; ++i) own[i] = static_cast<Accumulator>(*(input + i));
  for (index i = 1; i < 4; ++i) own[i] = static_cast<Accumulator>(op(own[i - 1], own[i]));
  const Accumulator before = sum;
  for (index i = 0; i < 4; ++i) {
    if constexpr (!Inclusive) seq::write(output + i, sum);
    sum = static_cast<Accumulator>(op(before, own[i]));
    if constexpr (Inclusive) seq::write(output + i, sum);
  }
}

/// Scans a whole tile, from the fold of all before it.
template <bool Inclusive, class Accumulator, class Input, class Output, class Operator>
void scan_tile(Input input, Output output, Accumulator sum, Operator op) {
  // The tile that this thread is likely to draw next comes into cache meanwhile, a line at a time.
  constexpr index line = 16;
  static_assert(tile_items % line == 0);
  const index next = thread_count() * tile_items;
  for (index first = 0; first < tile_items; first += line) {
    seq::prefetch(input, first + next);
    seq::prefetch(output, first + 32 * line);
    if constexpr (std::floating_point<Accumulator>) {
      for (index i = first; i < first + line; i += 4) cpu::scan_four<Inclusive>(sum, input + i, output + i, op);
    } else {
      for (index i = 0; i < line; ++i) seq::scan_step<Inclusive>(sum, input + (first + i), output + (first + i), op);
    }
  }
}

template <class Accumulator, bool Inclusive, class Input, class Output, class Init, class Operator>
void scan(Input input, index count, Output output, const Init& init, Operator op) {
  // One thread scans an integer a cycle, so a second needs a longer input to pay for its start.
  constexpr index most_serial = (std::integral<Accumulator> ? 8 : 2) * tile_items;
  if (count <= most_serial) return seq::scan<Accumulator, Inclusive>(input, count, output, init, op);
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
      // An operator may know of elements that nothing earlier gets past, and so spare most of the first pass.
      index start = first;
      if constexpr (requires { own.restarts_after(input[first]); }) {
        for (start += size - 1; start > first && !own.restarts_after(input[start - 1]);) --start;
        start = larger(first, start - 1);
      }
      Accumulator total = cpu::fold<Accumulator>(input + start, first + size - start, own);
      const auto take_turn = [&] {
        return link.in_turn([&] {
          Accumulator earlier = running;
          seq::absorb(running, std::move(total), own);
          return earlier;
        });
      };
      if constexpr (requires { Input::reads_next; }) {
        // After this tile's turn the next one writes what the last element looks at.
        const Accumulator last = input[first + size - 1];
        Accumulator sum = take_turn();
        for (index i = first; i < first + size - 1; ++i) seq::scan_step<Inclusive>(sum, input + i, output + i, own);
        seq::scan_step<Inclusive>(sum, &last, output + (first + size - 1), own);
      } else {
        cpu::scan_tile<Inclusive>(input + first, output + first, take_turn(), own);
      }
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
