/// @file
/// Moves an iterator, in host or device code.
#pragma once

#include <impulse/runtime/result.h>

namespace impulse::inline IMPULSE_BUILD {

/// Moves `at` on by `steps`, or back where that is negative. A deferred position stays deferred.
IMPULSE_EITHER_SIDE
template <detail::position Position, class Steps>
IMPULSE_HOST_DEVICE void advance(Position& at, Steps steps) {
  if constexpr (detail::is_deferred<Position>) {
    at = at + steps;
  } else if constexpr (detail::random_access<Position>) {
    at += static_cast<detail::index>(steps);
  } else {
    auto left = static_cast<detail::index>(steps);
    for (; left > 0; --left) ++at;
    if constexpr (std::is_same_v<detail::category_t<Position>, std::bidirectional_iterator_tag>) {
      for (; left < 0; ++left) --at;
    }
  }
}

/// The position `steps` after `at`.
IMPULSE_EITHER_SIDE
template <detail::position Position>
IMPULSE_HOST_DEVICE Position next(Position at, detail::index steps = 1) {
  impulse::advance(at, steps);
  return at;
}

/// The position `steps` before `at`.
IMPULSE_EITHER_SIDE
template <detail::position Position>
IMPULSE_HOST_DEVICE Position prev(Position at, detail::index steps = 1) {
  static_assert(std::derived_from<detail::category_t<detail::settled_t<Position>>, std::bidirectional_iterator_tag>,
                "impulse::prev: this iterator cannot move backwards");
  return impulse::next(at, -steps);
}

}  // namespace impulse::inline IMPULSE_BUILD
