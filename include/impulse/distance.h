/// @file
/// The length of a range.
#pragma once

#include <impulse/runtime/result.h>

namespace impulse::inline IMPULSE_BUILD {

/// `last - first`. It is a deferred count if either end is deferred.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::position Last>
IMPULSE_HOST_DEVICE auto distance(First first, Last last) {
  if constexpr (detail::random_access<detail::settled_t<First>>) {
    return last - first;
  } else {
    iterator_difference_t<First> steps = 0;
    for (; first != last; ++first) ++steps;
    return steps;
  }
}

}  // namespace impulse::inline IMPULSE_BUILD
