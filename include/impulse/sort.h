/// @file
/// Sorts. Every sort is stable.
#pragma once

#include <impulse/by.h>
#include <impulse/detail/projected_sort.h>
#include <impulse/device_ptr.h>
#include <impulse/is_sorted.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Values, class Compare>
IMPULSE_HOST_DEVICE void sort_range(const char* name, const Policy& policy, const First& first, const Last& last,
                                    const Values& values, const Compare& compare) {
  constexpr bool comparable = orders<Compare, value_at<First>>;
  static_assert(comparable,
                "impulse::sort: the keys cannot be compared; give their type an operator<, or pass a comparator that "
                "takes two of them");
  constexpr bool writable =
      requires(unwrapped_t<settled_t<First>> at, value_at<First> key) { *at = static_cast<value_at<First>&&>(key); };
  static_assert(writable,
                "impulse::sort: the keys cannot be written; it sorts in place, so copy a constant range first");
  if constexpr (comparable && writable) {
    const auto body = [](auto& context, const auto& keys, const auto& carried, const auto& order) {
      detail::sort_rows(context, keys.first, carried, keys.count, order);
    };
    detail::call(name, policy, body, range{first, last}, values, detail::ordering<value_at<First>>(compare));
  }
}

}  // namespace detail

/// Sorts in place, keeping equivalent keys in their order. Under `less` and `greater`, NaNs tie as the greatest value
/// and no bit of a key changes; -0.0 and +0.0 may be ordered by sign. To order records by numbers in them, `by` is
/// much faster than any other comparator.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Compare = less<>>
IMPULSE_HOST_DEVICE void sort(Policy policy, First first, Last last, Compare compare = Compare()) {
  detail::sort_range("sort", policy, first, last, detail::none{}, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto sort(First first, Rest... rest) {
  return impulse::sort(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Sorts the keys as `sort` does, and moves each value with its key. -0.0 ties with +0.0.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Values,
          class Compare = less<>>
IMPULSE_HOST_DEVICE void sort_by_key(Policy policy, First first, Last last, Values values,
                                     Compare compare = Compare()) {
  detail::sort_range("sort_by_key", policy, first, last, values, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto sort_by_key(First first, Rest... rest) {
  return impulse::sort_by_key(detail::policy_for<First, Rest...>(), first, rest...);
}

/// The same as `sort`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Compare = less<>>
IMPULSE_HOST_DEVICE void stable_sort(Policy policy, First first, Last last, Compare compare = Compare()) {
  detail::sort_range("stable_sort", policy, first, last, detail::none{}, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto stable_sort(First first, Rest... rest) {
  return impulse::stable_sort(detail::policy_for<First, Rest...>(), first, rest...);
}

/// The same as `sort_by_key`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Values,
          class Compare = less<>>
IMPULSE_HOST_DEVICE void stable_sort_by_key(Policy policy, First first, Last last, Values values,
                                            Compare compare = Compare()) {
  detail::sort_range("stable_sort_by_key", policy, first, last, values, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto stable_sort_by_key(First first, Rest... rest) {
  return impulse::stable_sort_by_key(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
