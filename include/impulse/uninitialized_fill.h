/// @file
/// Fills raw memory.
#pragma once

#include <impulse/detail/adaptors.h>
#include <impulse/detail/constructing.h>

namespace impulse::inline IMPULSE_BUILD {

/// Constructs a copy of `value`, which may be deferred, at each position of memory that holds no objects yet.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class T>
IMPULSE_HOST_DEVICE void uninitialized_fill(Policy policy, First first, Last last, T value) {
  const auto body = [](auto& context, const auto& output, const auto& with) {
    detail::construct_each<Policy>(context, output.count, output.first, detail::compose<detail::repeating>(with));
  };
  detail::call("uninitialized_fill", policy, body, detail::range{first, last}, value);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto uninitialized_fill(First first, Rest... rest) {
  return impulse::uninitialized_fill(detail::policy_for<First>(), first, rest...);
}

/// `uninitialized_fill` over `count` elements. Returns their end.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::amount Count, class T>
IMPULSE_HOST_DEVICE auto uninitialized_fill_n(Policy policy, First first, Count count, T value) {
  const auto body = [](auto& context, const auto& output, const auto& with) {
    detail::construct_each<Policy>(context, output.count, output.first, detail::compose<detail::repeating>(with));
    return detail::advanced{output.first, output.count};
  };
  return detail::call("uninitialized_fill_n", policy, body, detail::range{first, count}, value);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto uninitialized_fill_n(First first, Rest... rest) {
  return impulse::uninitialized_fill_n(detail::policy_for<First>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
