/// @file
/// Writes what a function returns to each element.
#pragma once

#include <impulse/backend/transform.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {

/// Writes `generator()` to each element, calling it once each. Under `host` and `seq` one copy of it is called in
/// order; a parallel policy calls many copies.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Generator>
IMPULSE_HOST_DEVICE void generate(Policy policy, First first, Last last, Generator generator) {
  const auto body = [](auto& context, const auto& output, const auto& make) {
    detail::primitive::transform<Policy::threads_per_block>(context, output.count, make, output.first);
  };
  detail::call("generate", policy, body, detail::range{first, last}, generator);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto generate(First first, Rest... rest) {
  return impulse::generate(detail::policy_for<First>(), first, rest...);
}

/// `generate` over `count` elements. Returns their end.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::amount Count, class Generator>
IMPULSE_HOST_DEVICE auto generate_n(Policy policy, First first, Count count, Generator generator) {
  const auto body = [](auto& context, const auto& output, const auto& make) {
    detail::primitive::transform<Policy::threads_per_block>(context, output.count, make, output.first);
    return detail::advanced{output.first, output.count};
  };
  return detail::call("generate_n", policy, body, detail::range{first, count}, generator);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto generate_n(First first, Rest... rest) {
  return impulse::generate_n(detail::policy_for<First>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
