// Folds of one tile.
#pragma once

#include <impulse/backend/seq/reduce.h>

#include <type_traits>
#include <utility>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

/// Each step of a fold waits for the one before. So a fold of numbers is cut into this many consecutive stretches, the
/// lanes, which advance side by side. The operands stay in order.
inline constexpr std::size_t lane_count = 8;

template <class Accumulator>
concept laned = std::is_arithmetic_v<Accumulator>;

/// Calls `function(lane)` for each lane, unrolled so that an array over the lanes can live in registers.
template <class Function>
void each_lane(Function function) {
  [&]<std::size_t... Lanes>(std::index_sequence<Lanes...>) {
    (function(index{Lanes}), ...);
  }(std::make_index_sequence<lane_count>{});
}

template <class Accumulator>
struct lane_sums {
  Accumulator of[lane_count];
};

/// The fold of each lane of `length` items, at least one.
template <class Accumulator, class Input, class Operator>
lane_sums<Accumulator> fold_lanes(Input input, index length, Operator& op) {
  lane_sums<Accumulator> sums{};
  cpu::each_lane([&](index lane) { sums.of[lane] = static_cast<Accumulator>(*(input + lane * length)); });
  for (index i = 1; i < length; ++i) {
    cpu::each_lane([&](index lane) { seq::absorb(sums.of[lane], *(input + (lane * length + i)), op); });
  }
  return sums;
}

/// The fold of `count` items, at least one.
template <class Accumulator, class Input, class Operator>
Accumulator fold(Input input, index count, Operator& op) {
  if constexpr (laned<Accumulator>) {
    constexpr index least_length = 16;  // shorter lanes save less than joining them costs
    constexpr index lanes = lane_count;
    if (const index length = count / lanes; length >= least_length) {
      const auto sums = cpu::fold_lanes<Accumulator>(input, length, op);
      return seq::fold(seq::fold(sums.of[0], sums.of + 1, lanes - 1, op), input + lanes * length, count % lanes, op);
    }
  }
  return seq::fold(static_cast<Accumulator>(*input), input + 1, count - 1, op);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
