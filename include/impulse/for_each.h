/// @file
/// Calls a function on each element.
#pragma once

#include <impulse/backend/transform.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Function>
IMPULSE_HOST_DEVICE auto visit(const char* name, const Policy& policy, const First& first, const Last& last,
                               const Function& function) {
  const auto body = [](auto& context, const auto& input, const auto& f) {
    primitive::transform<Policy::threads_per_block>(context, input.count, f, none{}, input.first);
    return advanced{input.first, input.count};
  };
  return detail::call(name, policy, body, range{first, last}, function);
}

}  // namespace detail

/// Calls `function` once on each element, which it may modify, in any order. Returns `last`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Function>
IMPULSE_HOST_DEVICE auto for_each(Policy policy, First first, Last last, Function function) {
  return detail::visit("for_each", policy, first, last, function);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto for_each(First first, Rest... rest) {
  return impulse::for_each(detail::policy_for<First>(), first, rest...);
}

/// `for_each` over `count` elements. Returns their end.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::amount Count, class Function>
IMPULSE_HOST_DEVICE auto for_each_n(Policy policy, First first, Count count, Function function) {
  return detail::visit("for_each_n", policy, first, count, function);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto for_each_n(First first, Rest... rest) {
  return impulse::for_each_n(detail::policy_for<First>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
