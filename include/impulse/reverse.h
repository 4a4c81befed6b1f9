/// @file
/// Turns a range round.
#pragma once

#include <impulse/backend/transform.h>
#include <impulse/detail/positions.h>
#include <impulse/detail/swapping.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

struct half_of {
  IMPULSE_HOST_DEVICE index operator()(index count) const { return count / 2; }
};

IMPULSE_EITHER_SIDE
template <class Policy, class Context, class First, class Count>
IMPULSE_HOST_DEVICE void reverse_extent(Context& context, const extent<First, Count>& elements) {
  const auto pairs = detail::count_from(context, bound(elements.count) / 2, half_of{}, elements.count);
  primitive::transform<Policy::threads_per_block>(context, pairs, swap_elements<element_t<First>>{}, none{},
                                                  elements.first,
                                                  detail::compose<reversing>(elements.first, elements.count));
}

}  // namespace detail

/// Reverses the order of the elements.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last>
IMPULSE_HOST_DEVICE void reverse(Policy policy, First first, Last last) {
  const auto body = [](auto& context, const auto& elements) { detail::reverse_extent<Policy>(context, elements); };
  detail::call("reverse", policy, body, detail::range{first, last});
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto reverse(First first, Rest... rest) {
  return impulse::reverse(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Copies the elements, last first, to a range that does not overlap them. Returns its end.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output>
IMPULSE_HOST_DEVICE auto reverse_copy(Policy policy, First first, Last last, Output output) {
  const auto body = [](auto& context, const auto& input, const auto& to) {
    detail::primitive::transform<Policy::threads_per_block>(
        context, input.count, identity<>{}, to, detail::compose<detail::reversing>(input.first, input.count));
    return detail::advanced{to, input.count};
  };
  return detail::call("reverse_copy", policy, body, detail::range{first, last}, output);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto reverse_copy(First first, Rest... rest) {
  return impulse::reverse_copy(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
