/// @file
/// Exchanges two values, or the elements of two ranges.
#pragma once

#include <impulse/backend/transform.h>
#include <impulse/detail/swapping.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {

using detail::portable::swap;

/// Exchanges each element with its counterpart in a range that does not overlap this one. Returns the end of that.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Others>
IMPULSE_HOST_DEVICE auto swap_ranges(Policy policy, First first, Last last, Others others) {
  const auto body = [](auto& context, const auto& input, const auto& second) {
    detail::primitive::transform<Policy::threads_per_block>(
        context, input.count, detail::swap_elements<detail::value_at<First>>{}, detail::none{}, input.first, second);
    return detail::advanced{second, input.count};
  };
  return detail::call("swap_ranges", policy, body, detail::range{first, last}, others);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto swap_ranges(First first, Rest... rest) {
  return impulse::swap_ranges(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
