/// @file
/// Copies a range into raw memory.
#pragma once

#include <impulse/detail/constructing.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Output>
IMPULSE_HOST_DEVICE auto construct_copies(const char* name, const Policy& policy, const First& first, const Last& last,
                                          const Output& output) {
  const auto body = [](auto& context, const auto& input, const auto& to) {
    detail::construct_each<Policy>(context, input.count, to, input.first);
    return advanced{to, input.count};
  };
  return detail::call(name, policy, body, range{first, last}, output);
}

}  // namespace detail

/// Constructs a copy of each element in memory that holds no objects yet. Returns the end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output>
IMPULSE_HOST_DEVICE auto uninitialized_copy(Policy policy, First first, Last last, Output output) {
  return detail::construct_copies("uninitialized_copy", policy, first, last, output);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto uninitialized_copy(First first, Rest... rest) {
  return impulse::uninitialized_copy(detail::policy_for<First, Rest...>(), first, rest...);
}

/// `uninitialized_copy` of `count` elements.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::amount Count, detail::position Output>
IMPULSE_HOST_DEVICE auto uninitialized_copy_n(Policy policy, First first, Count count, Output output) {
  return detail::construct_copies("uninitialized_copy_n", policy, first, count, output);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto uninitialized_copy_n(First first, Rest... rest) {
  return impulse::uninitialized_copy_n(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
