// The binary search that every back end builds on.
#pragma once

#include <impulse/iterator/iterator_traits.h>

#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail {

/// An element as a comparator should see it: itself, or its value where the iterator gives only a proxy.
IMPULSE_EITHER_SIDE
template <class Iterator>
IMPULSE_HOST_DEVICE decltype(auto) element_seen(const Iterator& at) {
  if constexpr (std::is_reference_v<decltype(*at)>) {
    return *at;
  } else {
    iterator_value_t<Iterator> value = *at;
    return value;
  }
}

/// The first place in `[low, high)` that is past what is sought, or else `high`. Whatever the test says, it is asked
/// only about those places. gpu/team_search.h has a search that can stand in for this one.
struct bisection {
  IMPULSE_EITHER_SIDE
  template <class Index, class Test>
  IMPULSE_HOST_DEVICE Index operator()(Index low, Index high, const Test& is_past) const {
    while (low < high) {
      const Index probe = (low + high) >> 1;
      if (is_past(probe)) {
        high = probe;
      } else {
        low = probe + 1;
      }
    }
    return low;
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
