/// @file
/// Checks the order of a range, up to the first element that is out of it.
#pragma once

#include <impulse/detail/first_match.h>
#include <impulse/detail/ordering.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Compare>
struct descends {
  Compare compare;

  IMPULSE_EITHER_SIDE
  template <class At>
  IMPULSE_HOST_DEVICE bool operator()(const At& at) {
    return detail::holds_at(compare, detail::after(at), at);
  }
};

/// Reports the second element of the pair that matched, or else the length of the range.
template <class Count>
struct second_or_end {
  Count whole;

  template <class At>
  IMPULSE_HOST_DEVICE index operator()(index found, index /*count*/, const At& /*unused*/) const {
    return lesser(found + 1, whole);
  }
};

}  // namespace detail

/// Returns whether no element comes before the one ahead of it. Under `less` and `greater`, NaNs tie as the greatest
/// value, as they do in `sort`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Compare = less<>>
IMPULSE_HOST_DEVICE auto is_sorted(Policy policy, First first, Last last, Compare compare = Compare()) {
  const auto order = detail::ordering<detail::value_at<First>>(compare);
  return detail::call_no_pair("is_sorted", policy, first, last, detail::making<detail::descends>{}(order));
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto is_sorted(First first, Rest... rest) {
  return impulse::is_sorted(detail::policy_for<First>(), first, rest...);
}

/// Returns the end of the longest sorted range that starts at `first`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Compare = less<>>
IMPULSE_HOST_DEVICE auto is_sorted_until(Policy policy, First first, Last last, Compare compare = Compare()) {
  const auto body = [](auto& context, const auto& input, const auto& order) {
    const detail::index most = detail::bound(input.count);
    const auto found = detail::primitive::find<detail::index>(
        context, detail::pairs_in(input.count), most, detail::making<detail::descends>{}(order),
        detail::compose<detail::making<detail::second_or_end>>(input.count), input.first);
    return detail::advanced{input.first, detail::bounded(found, most)};
  };
  return detail::call("is_sorted_until", policy, body, detail::range{first, last},
                      detail::ordering<detail::value_at<First>>(compare));
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto is_sorted_until(First first, Rest... rest) {
  return impulse::is_sorted_until(detail::policy_for<First>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
