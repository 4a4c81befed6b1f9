/// @file
/// Writes a function of each element.
#pragma once

#include <impulse/backend/transform.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {

/// Writes `function(element)` for each element, calling it once each. The output may be the input. Returns the end of
/// the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Function>
IMPULSE_HOST_DEVICE auto transform(Policy policy, First first, Last last, Output output, Function function) {
  const auto body = [](auto& context, const auto& input, const auto& to, const auto& f) {
    detail::primitive::transform<Policy::threads_per_block>(context, input.count, f, to, input.first);
    return detail::advanced{to, input.count};
  };
  return detail::call("transform", policy, body, detail::range{first, last}, output, function);
}

/// Writes `function(element, other)` for the elements of two ranges, taken in step. The output may be either of them.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Others,
          detail::position Output, class Function>
IMPULSE_HOST_DEVICE auto transform(Policy policy, First first, Last last, Others others, Output output,
                                   Function function) {
  const auto body = [](auto& context, const auto& input, const auto& second, const auto& to, const auto& f) {
    detail::primitive::transform<Policy::threads_per_block>(context, input.count, f, to, input.first, second);
    return detail::advanced{to, input.count};
  };
  return detail::call("transform", policy, body, detail::range{first, last}, others, output, function);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto transform(First first, Rest... rest) {
  return impulse::transform(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
