/// @file
/// Compares two ranges, up to their first difference.
#pragma once

#include <impulse/detail/first_match.h>
#include <impulse/detail/ordering.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

struct shorter {
  IMPULSE_HOST_DEVICE index operator()(index a, index b) const { return lesser(a, b); }
};

template <class Compare>
struct unlike {
  Compare compare;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE bool operator()(const A& a, const B& b) {
    return detail::holds_at(compare, a, b) != detail::holds_at(compare, b, a);  // at most one holds
  }
};

/// Reports whether the first range comes first, given where the two differ.
template <class Compare, class Count, class OtherCount>
struct comes_first {
  Compare compare;
  Count whole;
  OtherCount other_whole;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE bool operator()(index found, index count, const A& a, const B& b) {
    return found < count ? detail::holds_at(compare, a, b) : whole < other_whole;
  }
};

}  // namespace detail

/// Returns whether `same(element, other)` holds for every element and its counterpart. The second range is at least as
/// long as the first.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Others,
          class Equal = equal_to<>>
IMPULSE_HOST_DEVICE auto equal(Policy policy, First first, Last last, Others others, Equal same = Equal()) {
  return detail::call_any<false>("equal", policy, first, last, detail::fails<Equal>{same}, others);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto equal(First first, Rest... rest) {
  return impulse::equal(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Returns whether the first range comes before the second in a dictionary's order. Under `less` and `greater`, NaNs
/// tie as the greatest value where both ranges hold one type.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Others,
          detail::end_of<Others> OthersLast, class Compare = less<>>
IMPULSE_HOST_DEVICE auto lexicographical_compare(Policy policy, First first, Last last, Others others,
                                                 OthersLast others_last, Compare compare = Compare()) {
  using key = std::conditional_t<std::same_as<detail::value_at<First>, detail::value_at<Others>>,
                                 detail::value_at<First>, detail::none>;
  const auto body = [](auto& context, const auto& a, const auto& b, const auto& order) {
    return detail::primitive::find<bool>(
        context, detail::compose<detail::shorter>(a.count, b.count),
        detail::lesser(detail::bound(a.count), detail::bound(b.count)), detail::making<detail::unlike>{}(order),
        detail::compose<detail::making<detail::comes_first>>(order, a.count, b.count), a.first, b.first);
  };
  return detail::call("lexicographical_compare", policy, body, detail::range{first, last},
                      detail::range{others, others_last}, detail::ordering<key>(compare));
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto lexicographical_compare(First first, Rest... rest) {
  return impulse::lexicographical_compare(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
