/// @file
/// Finds the least and the greatest element.
#pragma once

#include <impulse/detail/contest.h>
#include <impulse/detail/min_max.h>
#include <impulse/detail/ordering.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

IMPULSE_EITHER_SIDE
template <template <class...> class Judge, class Policy, class First, class Last, class Compare>
IMPULSE_HOST_DEVICE auto call_extreme(const char* name, const Policy& policy, const First& first, const Last& last,
                                      const Compare& compare) {
  const auto body = [](auto& context, const auto& input, const auto& judge) {
    const auto winner = detail::contest<alone>(context, input, judge);
    return advanced{input.first, detail::place_in(winner, detail::bound(input.count))};
  };
  return detail::call(name, policy, body, range{first, last},
                      making<Judge>{}(detail::ordering<value_at<First>>(compare)));
}

}  // namespace detail

/// Returns the position of the first least element, or `last` if the range is empty. Under `less` and `greater`, NaNs
/// tie as the greatest value, as they do in `sort`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Compare = less<>>
IMPULSE_HOST_DEVICE auto min_element(Policy policy, First first, Last last, Compare compare = Compare()) {
  return detail::call_extreme<detail::keep_least>("min_element", policy, first, last, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto min_element(First first, Rest... rest) {
  return impulse::min_element(detail::policy_for<First>(), first, rest...);
}

/// Returns the position of the first greatest element, or `last` if the range is empty. Under `less`, that is the first
/// NaN if there is one.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Compare = less<>>
IMPULSE_HOST_DEVICE auto max_element(Policy policy, First first, Last last, Compare compare = Compare()) {
  return detail::call_extreme<detail::keep_greatest>("max_element", policy, first, last, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto max_element(First first, Rest... rest) {
  return impulse::max_element(detail::policy_for<First>(), first, rest...);
}

/// Returns what `min_element` and `max_element` would, from one pass. So of several greatest elements it gives the
/// first, where `std::minmax_element` gives the last.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Compare = less<>>
IMPULSE_HOST_DEVICE auto minmax_element(Policy policy, First first, Last last, Compare compare = Compare()) {
  const auto body = [](auto& context, const auto& input, const auto& order) {
    const auto winners = detail::contest<detail::extremes>(context, input, detail::making<detail::keep_both>{}(order));
    const auto places = detail::places_of(winners, detail::bound(input.count));
    return detail::both{detail::advanced{input.first, places.first}, detail::advanced{input.first, places.second}};
  };
  return detail::call("minmax_element", policy, body, detail::range{first, last},
                      detail::ordering<detail::value_at<First>>(compare));
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto minmax_element(First first, Rest... rest) {
  return impulse::minmax_element(detail::policy_for<First>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
