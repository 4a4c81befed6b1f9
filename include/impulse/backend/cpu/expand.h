#pragma once

#include <impulse/backend/cpu/segment_tiles.h>
#include <impulse/backend/cpu/submit.h>
#include <impulse/backend/seq/expand.h>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

template <class Values, class Output>
void expand(Values values, const segments& all, Output output) {
  const index steps = cpu::steps_of(all);
  if (steps == 0) return;
  cpu::run_tiles(divide_up(steps, tile_items), [&](index tile) {
    const segment_place from(all, tile * tile_items);
    const segment_place to(all, lesser((tile + 1) * tile_items, steps));
    Output own = output + from.element;
    for (index segment = from.segment, begin = from.element; begin < to.element; ++segment) {
      const index end = lesser(all.start(segment + 1), to.element);
      seq::repeat(values + segment, end - begin, own);
      begin = end;
    }
  });
}

template <class Values, class Segments, class Output>
void expand_on(context& call, const Values& values, const Segments& all, index /*most_elements*/,
               const Output& output) {
  cpu::submit(call, [](const auto&... resolved) { cpu::expand(resolved...); }, values, all, output);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
