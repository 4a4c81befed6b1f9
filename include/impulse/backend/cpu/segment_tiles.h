// Segments, cut into equal work: a step for each element, and one more at the end of each segment. So a tile may be
// part of one long segment, or thousands of empty ones.
#pragma once

#include <impulse/backend/cpu/chain.h>
#include <impulse/backend/cpu/fold.h>
#include <impulse/backend/segments.h>

#include <optional>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

inline index steps_of(const segments& all) {
  return all.count > 0 ? all.last_element() - all.first_element() + all.count : 0;
}

/// The place that so many steps lead to.
struct segment_place {
  index segment = 0;  ///< all before it have ended
  index element;

  segment_place(const segments& all, index steps) {
    const index goal = all.first_element() + steps;
    for (index high = all.count; segment < high;) {
      const index middle = high - (high - segment) / 2;
      if (all.start(middle) + middle <= goal) {
        segment = middle;
      } else {
        high = middle - 1;
      }
    }
    element = goal - segment;
  }
};

/// The fold of `from`, unless that is `none`, and `sum`.
template <class Accumulator, class From, class Operator>
Accumulator fold_onto([[maybe_unused]] const From& from, Accumulator sum, [[maybe_unused]] Operator& op) {
  if constexpr (std::same_as<From, none>) {
    return sum;
  } else {
    auto whole = static_cast<Accumulator>(from);
    seq::absorb(whole, std::move(sum), op);
    return whole;
  }
}

/// Calls `visit(segment, begin, end, from, is_last, op)` on pieces that cover each segment, an empty one too. `from` is
/// the fold of `init` and the segment's elements before the piece, which are read before any piece of them is visited.
template <class Accumulator, class Input, class Init, class Operator, class Visit>
void each_piece(const segments& all, Input input, const Init& init, const Operator& op, const Visit& visit) {
  const index steps = cpu::steps_of(all);
  if (steps == 0) return;
  std::optional<Accumulator> open;  // empty at the start of a segment
  chain::run(steps, [&](chain::link link, index first, index size) {
    Operator own = op;
    const segment_place from(all, first);
    const segment_place to(all, first + size);
    const index tail_begin = larger(from.element, all.start(to.segment));
    std::optional<Accumulator> tail;
    if (tail_begin < to.element) tail.emplace(cpu::fold<Accumulator>(input + tail_begin, to.element - tail_begin, own));
    const std::optional<Accumulator> before = link.in_turn([&] {
      std::optional<Accumulator> earlier = open;
      if (to.segment > from.segment) open.reset();
      if (tail && open) seq::absorb(*open, std::move(*tail), own);
      if (tail && !open) open.emplace(cpu::fold_onto(init, std::move(*tail), own));
      return earlier;
    });

    index segment = from.segment;
    if (before) {
      visit(segment, from.element, lesser(all.start(segment + 1), to.element), *before, segment < to.segment, own);
      ++segment;
    }
    for (; segment < to.segment; ++segment) visit(segment, all.start(segment), all.start(segment + 1), init, true, own);
    if (segment == to.segment && tail) visit(segment, tail_begin, to.element, init, false, own);
  });
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
