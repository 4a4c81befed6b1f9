/// @file
/// Writes a function of each position.
#pragma once

#include <impulse/backend/transform.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {

/// Writes `function(i)` to the `i`-th element. `i` is a `std::ptrdiff_t`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Function>
IMPULSE_HOST_DEVICE void tabulate(Policy policy, First first, Last last, Function function) {
  const auto body = [](auto& context, const auto& output, const auto& f) {
    detail::primitive::transform<Policy::threads_per_block>(context, output.count, f, output.first,
                                                            counting_iterator<detail::index>(0));
  };
  detail::call("tabulate", policy, body, detail::range{first, last}, function);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto tabulate(First first, Rest... rest) {
  return impulse::tabulate(detail::policy_for<First>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
