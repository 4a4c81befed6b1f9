/// @file
/// Writes one value to each element.
#pragma once

#include <impulse/backend/transform.h>
#include <impulse/detail/adaptors.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

IMPULSE_EITHER_SIDE
template <class Policy, class Context, class Extent, class T>
IMPULSE_HOST_DEVICE void fill_extent(Context& context, const Extent& output, const T& value) {
  primitive::transform<Policy::threads_per_block>(context, output.count, identity<>{}, output.first,
                                                  detail::compose<repeating>(value));
}

}  // namespace detail

/// Assigns `value`, which may be deferred, to each element.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class T>
IMPULSE_HOST_DEVICE void fill(Policy policy, First first, Last last, T value) {
  const auto body = [](auto& context, const auto& output, const auto& with) {
    detail::fill_extent<Policy>(context, output, with);
  };
  detail::call("fill", policy, body, detail::range{first, last}, value);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto fill(First first, Rest... rest) {
  return impulse::fill(detail::policy_for<First>(), first, rest...);
}

/// `fill` over `count` elements. Returns their end.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::amount Count, class T>
IMPULSE_HOST_DEVICE auto fill_n(Policy policy, First first, Count count, T value) {
  const auto body = [](auto& context, const auto& output, const auto& with) {
    detail::fill_extent<Policy>(context, output, with);
    return detail::advanced{output.first, output.count};
  };
  return detail::call("fill_n", policy, body, detail::range{first, count}, value);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto fill_n(First first, Rest... rest) {
  return impulse::fill_n(detail::policy_for<First>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
