#pragma once

#include <impulse/backend/cpu/transform.h>
#include <impulse/backend/seq/locate.h>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

/// About as many cache misses as a core can have in flight.
inline constexpr index searches_abreast = 16;

/// Searches for that many numbers. Every search halves the same length, so they keep step
/// with no branch on the data, and their reads overlap.
template <class Goal, class Input, class Values, class Output, class Compare>
void locate_abreast(Input input, index count, Values values, Output output, Compare& compare) {
  iterator_value_t<Values> sought[searches_abreast];
  index places[searches_abreast] = {};
  for (index i = 0; i < searches_abreast; ++i) sought[i] = *(values + i);
  // Each answer is one of the `open` places from its own on.
  for (index open = count + 1; open > 1; open -= open / 2) {
    const index half = open / 2;
    for (index i = 0; i < searches_abreast; ++i) {
      places[i] += half & (index{Goal::is_past(input + (places[i] + half - 1), sought[i], compare)} - 1);
    }
  }
  for (index i = 0; i < searches_abreast; ++i) {
    seq::write(output + i, Goal::outcome(input + places[i], places[i], count, sought[i], compare));
  }
}

template <class Goal, class Input, class Count, class T, class Compare>
auto locate_on(context& call, Goal goal, const Input& input, const Count& count, const T& value,
               const Compare& compare) {
  const auto body = [goal, compare](const auto& first, index live, const auto& sought) {
    seq::context in_place;
    return seq::locate_on(in_place, goal, first, live, sought, compare);
  };
  return Goal::in_cell(cpu::submit_for<typename Goal::result>(call, body, input, count, value), detail::bound(count));
}

template <class Goal, class Input, class Count, class Values, class ValueCount, class Output, class Compare>
void locate_each_on(context& call, Goal goal, const Input& input, const Count& count, const Values& values,
                    const ValueCount& value_count, const Output& output, const Compare& compare) {
  const auto body = [goal, compare](const auto& first, index live, const auto& sought, index searches, const auto& to) {
    cpu::for_each_piece(searches, [&](index at, index last) {
      if constexpr (std::is_arithmetic_v<element_t<Values>>) {
        for (Compare own = compare; last - at >= searches_abreast; at += searches_abreast) {
          cpu::locate_abreast<Goal>(first, live, sought + at, to + at, own);
        }
      }
      seq::context in_place;
      seq::locate_each_on(in_place, goal, first, live, sought + at, last - at, to + at, compare);
    });
  };
  cpu::submit(call, body, input, count, values, value_count, output);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
