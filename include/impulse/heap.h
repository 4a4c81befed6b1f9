/// @file
/// Checks whether a range is a heap, as `std::make_heap` lays one out.
#pragma once

#include <impulse/detail/first_match.h>
#include <impulse/detail/ordering.h>
#include <impulse/iterator/counting_iterator.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Compare>
struct above_parent {
  Compare compare;

  IMPULSE_EITHER_SIDE
  template <class At>
  IMPULSE_HOST_DEVICE bool operator()(const At& at, const counting_iterator<index>& place) {
    // The root is compared with itself, so that no read depends on a branch.
    const index child = *place;
    return detail::holds_at(compare, at + ((larger<index>(child - 1, 0) >> 1) - child), at) && child > 0;
  }
};

}  // namespace detail

/// Returns whether no element is greater than its parent, that of element `i` being `(i - 1) / 2`. Under `less` and
/// `greater`, NaNs tie as the greatest value.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Compare = less<>>
IMPULSE_HOST_DEVICE auto is_heap(Policy policy, First first, Last last, Compare compare = Compare()) {
  const auto order = detail::ordering<detail::value_at<First>>(compare);
  return detail::call_any<false>("is_heap", policy, first, last, detail::making<detail::above_parent>{}(order),
                                 counting_iterator<detail::index>(0));
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto is_heap(First first, Rest... rest) {
  return impulse::is_heap(detail::policy_for<First>(), first, rest...);
}

/// Returns the end of the longest heap that starts at `first`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Compare = less<>>
IMPULSE_HOST_DEVICE auto is_heap_until(Policy policy, First first, Last last, Compare compare = Compare()) {
  const auto body = [](auto& context, const auto& input, const auto& order) {
    return detail::advanced{
        input.first, detail::first_match(context, input, input.count, detail::making<detail::above_parent>{}(order),
                                         counting_iterator<detail::index>(0))};
  };
  return detail::call("is_heap_until", policy, body, detail::range{first, last},
                      detail::ordering<detail::value_at<First>>(compare));
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto is_heap_until(First first, Rest... rest) {
  return impulse::is_heap_until(detail::policy_for<First>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
