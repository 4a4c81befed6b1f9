/// @file
/// Asks whether all, any or none of the elements pass a test, and stops once the answer is known.
#pragma once

#include <impulse/detail/first_match.h>

namespace impulse::inline IMPULSE_BUILD {

/// Returns whether every element satisfies `predicate`: true of an empty range.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Predicate>
IMPULSE_HOST_DEVICE auto all_of(Policy policy, First first, Last last, Predicate predicate) {
  return detail::call_any<false>("all_of", policy, first, last, detail::fails<Predicate>{predicate});
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto all_of(First first, Rest... rest) {
  return impulse::all_of(detail::policy_for<First>(), first, rest...);
}

/// Returns whether some element satisfies `predicate`: false of an empty range.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Predicate>
IMPULSE_HOST_DEVICE auto any_of(Policy policy, First first, Last last, Predicate predicate) {
  return detail::call_any<true>("any_of", policy, first, last, detail::passes<Predicate>{predicate});
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto any_of(First first, Rest... rest) {
  return impulse::any_of(detail::policy_for<First>(), first, rest...);
}

/// Returns whether no element satisfies `predicate`: true of an empty range.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Predicate>
IMPULSE_HOST_DEVICE auto none_of(Policy policy, First first, Last last, Predicate predicate) {
  return detail::call_any<false>("none_of", policy, first, last, detail::passes<Predicate>{predicate});
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto none_of(First first, Rest... rest) {
  return impulse::none_of(detail::policy_for<First>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
