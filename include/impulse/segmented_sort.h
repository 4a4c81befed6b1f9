/// @file
/// Sorts many stretches of one range, each by itself.
#pragma once

#include <impulse/backend/segmented_sort.h>
#include <impulse/by.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Values, class OffsetsFirst, class OffsetsLast, class Compare>
IMPULSE_HOST_DEVICE void sort_segments(const char* name, const Policy& policy, const First& first, const Last& last,
                                       const Values& values, const OffsetsFirst& offsets_first,
                                       const OffsetsLast& offsets_last, const Compare& compare) {
  constexpr bool comparable = orders<Compare, value_at<First>>;
  constexpr bool integral = std::integral<value_at<OffsetsFirst>>;
  static_assert(comparable,
                "impulse::segmented_sort: the keys cannot be compared; give their type an operator<, or pass a "
                "comparator that takes two of them");
  static_assert(integral, "impulse::segmented_sort: the offsets must be integers");
  if constexpr (comparable && integral) {
    const auto body = [](auto& context, const auto& keys, const auto& carried, const auto& offsets, const auto& order) {
      primitive::segmented_sort(context, keys.first, carried, keys.count, offsets.first, offsets.count, order);
    };
    detail::call(name, policy, body, range{first, last}, values, range{offsets_first, offsets_last},
                 detail::ordering<value_at<First>>(compare));
  }
}

}  // namespace detail

/// Sorts each segment `[first + offsets[i], first + offsets[i + 1])` as `sort` does, so there is one more offset than
/// segments. Elements in no segment stay as they are. An offset outside the range counts as its nearer end, and one
/// below an earlier offset counts as that one. The work is spread evenly, whatever the lengths of the segments.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position OffsetsFirst,
          detail::end_of<OffsetsFirst> OffsetsLast, class Compare = less<>>
IMPULSE_HOST_DEVICE void segmented_sort(Policy policy, First first, Last last, OffsetsFirst offsets_first,
                                        OffsetsLast offsets_last, Compare compare = Compare()) {
  detail::sort_segments("segmented_sort", policy, first, last, detail::none{}, offsets_first, offsets_last, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto segmented_sort(First first, Rest... rest) {
  return impulse::segmented_sort(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Sorts the keys as `segmented_sort` does, and moves each value with its key. -0.0 ties with +0.0.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Values,
          detail::position OffsetsFirst, detail::end_of<OffsetsFirst> OffsetsLast, class Compare = less<>>
IMPULSE_HOST_DEVICE void segmented_sort_by_key(Policy policy, First first, Last last, Values values,
                                               OffsetsFirst offsets_first, OffsetsLast offsets_last,
                                               Compare compare = Compare()) {
  detail::sort_segments("segmented_sort_by_key", policy, first, last, values, offsets_first, offsets_last, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto segmented_sort_by_key(First first, Rest... rest) {
  return impulse::segmented_sort_by_key(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
