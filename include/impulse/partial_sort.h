/// @file
/// Puts part of a range in order, for less than a sort costs.
#pragma once

#include <impulse/detail/partial_order.h>
#include <impulse/top_k.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

IMPULSE_EITHER_SIDE
template <bool Sorts, class Context, class Keys, class Count, class K, class Compare>
IMPULSE_HOST_DEVICE void order_partly(Context& context, const Keys& keys, const Count& count,
                                      [[maybe_unused]] const K& k, const Compare& compare) {
  if constexpr (!Sorts && serial<Context>) {
    primitive::quickselect(context, keys, count, k, compare);
  } else if constexpr (!Sorts) {
    detail::place_nth(context, keys, count, k, compare);
  } else if constexpr (has_scratch<Context>) {
    auto&& staged = detail::with_scratch(context);
    detail::sort_front(staged, keys, count, k, compare);
  } else {
    primitive::sort(context, keys, none{}, count, compare);
  }
}

IMPULSE_EITHER_SIDE
template <bool Sorts, class Policy, class First, class Middle, class Last, class Compare>
IMPULSE_HOST_DEVICE void order_around(const Policy& policy, const First& first, const Middle& middle, const Last& last,
                                      const Compare& compare) {
  constexpr bool comparable = orders<Compare, value_at<First>>;
  static_assert(comparable,
                "impulse::partial_sort, nth_element: the keys cannot be compared; give their type an operator<, or "
                "pass a comparator that takes two of them");
  if constexpr (comparable) {
    // The back of the range is passed only to be checked.
    const auto body = [](auto& context, const auto& keys, const auto& front, const auto& /*back*/, const auto& order) {
      detail::order_partly<Sorts>(context, keys.first, keys.count, front.count, order);
    };
    detail::call(Sorts ? "partial_sort" : "nth_element", policy, body, range{first, last}, range{first, middle},
                 range{middle, last}, detail::ordering<value_at<First>>(compare));
  }
}

}  // namespace detail

/// Rearranges the range so that `nth` holds an element that a sort could put there, none before it comes after it, and
/// none after it comes before it. Their order is otherwise unspecified, that of equivalent ones too, and may differ
/// between policies. `nth` may be deferred, or `last`. Under `less` and `greater`, NaNs tie as the greatest value.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Nth, detail::end_of<First> Last,
          class Compare = less<>>
IMPULSE_HOST_DEVICE void nth_element(Policy policy, First first, Nth nth, Last last, Compare compare = Compare()) {
  detail::order_around<false>(policy, first, nth, last, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto nth_element(First first, Rest... rest) {
  return impulse::nth_element(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Rearranges the range so that `[first, middle)` holds what `sort` would put there, equivalent elements in their
/// order. The order of the rest is unspecified, and may differ between policies. `middle` may be deferred.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Middle, detail::end_of<First> Last,
          class Compare = less<>>
IMPULSE_HOST_DEVICE void partial_sort(Policy policy, First first, Middle middle, Last last,
                                      Compare compare = Compare()) {
  detail::order_around<true>(policy, first, middle, last, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto partial_sort(First first, Rest... rest) {
  return impulse::partial_sort(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Writes the first elements that `sort` would give, as many as the output holds or all if there are fewer. It is
/// `top_k` in ascending order: the input, which has random access, is only read, and the output may not overlap it.
/// Returns the end of what it wrote.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position OutputFirst,
          detail::end_of<OutputFirst> OutputLast, class Compare = less<>>
IMPULSE_HOST_DEVICE auto partial_sort_copy(Policy policy, First first, Last last, OutputFirst output_first,
                                           OutputLast output_last, Compare compare = Compare()) {
  return detail::top_of_range("partial_sort_copy", policy, first, last, detail::none{}, output_last, output_first,
                              detail::none{}, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto partial_sort_copy(First first, Rest... rest) {
  return impulse::partial_sort_copy(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
