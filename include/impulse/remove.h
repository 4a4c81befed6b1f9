/// @file
/// Drops elements, and keeps the rest in their order.
#pragma once

#include <impulse/detail/question.h>
#include <impulse/detail/selection.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

struct differing_from {
  IMPULSE_EITHER_SIDE
  template <class T>
  IMPULSE_HOST_DEVICE negated<equals<T, equal_to<>>> operator()(const T& value) const {
    return {{value, {}}};
  }
};

}  // namespace detail

/// Moves the elements that do not equal `value`, which may be deferred, to the front. Returns their end, past which the
/// elements are unspecified.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class T>
IMPULSE_HOST_DEVICE auto remove(Policy policy, First first, Last last, T value) {
  return detail::select_range<detail::differing_from>("remove", policy, first, last, detail::none{}, detail::to_front{},
                                                      value);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto remove(First first, Rest... rest) {
  return impulse::remove(detail::policy_for<First>(), first, rest...);
}

/// Copies the elements that do not equal `value`, which may be deferred. Returns the end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output, class T>
IMPULSE_HOST_DEVICE auto remove_copy(Policy policy, First first, Last last, Output output, T value) {
  return detail::select_range<detail::differing_from>("remove_copy", policy, first, last, detail::none{}, output,
                                                      value);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::end_of<First> Last, detail::position Output, class T>
IMPULSE_HOST_DEVICE auto remove_copy(First first, Last last, Output output, T value) {
  return impulse::remove_copy(detail::policy_for<First, Output>(), first, last, output, value);
}

/// Moves the elements that fail `predicate`, which is called once on each, to the front. Returns their end, past which
/// the elements are unspecified.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Predicate>
IMPULSE_HOST_DEVICE auto remove_if(Policy policy, First first, Last last, Predicate predicate) {
  return detail::select_range<detail::making<detail::negated>>("remove_if", policy, first, last, detail::none{},
                                                               detail::to_front{}, predicate);
}

/// The same, testing each element's counterpart in `stencil`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Stencil,
          class Predicate>
IMPULSE_HOST_DEVICE auto remove_if(Policy policy, First first, Last last, Stencil stencil, Predicate predicate) {
  return detail::select_range<detail::making<detail::negated>>("remove_if", policy, first, last, stencil,
                                                               detail::to_front{}, predicate);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto remove_if(First first, Rest... rest) {
  return impulse::remove_if(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Copies the elements that fail `predicate`, which is called once on each. Returns the end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Predicate>
IMPULSE_HOST_DEVICE auto remove_copy_if(Policy policy, First first, Last last, Output output, Predicate predicate) {
  return detail::select_range<detail::making<detail::negated>>("remove_copy_if", policy, first, last, detail::none{},
                                                               output, predicate);
}

/// The same, testing each element's counterpart in `stencil`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Stencil,
          detail::position Output, class Predicate>
IMPULSE_HOST_DEVICE auto remove_copy_if(Policy policy, First first, Last last, Stencil stencil, Output output,
                                        Predicate predicate) {
  return detail::select_range<detail::making<detail::negated>>("remove_copy_if", policy, first, last, stencil, output,
                                                               predicate);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto remove_copy_if(First first, Rest... rest) {
  return impulse::remove_copy_if(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
