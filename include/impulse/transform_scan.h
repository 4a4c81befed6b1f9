/// @file
/// Running folds of a function of each element.
#pragma once

#include <impulse/detail/scan_range.h>

namespace impulse::inline IMPULSE_BUILD {

/// `inclusive_scan` over `function(element)`, which may be called more than once on an element.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Function, class Operator>
IMPULSE_HOST_DEVICE auto transform_inclusive_scan(Policy policy, First first, Last last, Output output,
                                                  Function function, Operator op) {
  return detail::scan_range<true>("transform_inclusive_scan", policy, first, last, output, function, detail::none{},
                                  op);
}

/// The same, with every fold starting from `init`, which may be deferred.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Function, class Init, class Operator>
IMPULSE_HOST_DEVICE auto transform_inclusive_scan(Policy policy, First first, Last last, Output output,
                                                  Function function, Init init, Operator op) {
  return detail::scan_range<true>("transform_inclusive_scan", policy, first, last, output, function, init, op);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto transform_inclusive_scan(First first, Rest... rest) {
  return impulse::transform_inclusive_scan(detail::policy_for<First, Rest...>(), first, rest...);
}

/// `exclusive_scan` over `function(element)`, which may be called more than once on an element.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Function, class Init, class Operator>
IMPULSE_HOST_DEVICE auto transform_exclusive_scan(Policy policy, First first, Last last, Output output,
                                                  Function function, Init init, Operator op) {
  return detail::scan_range<false>("transform_exclusive_scan", policy, first, last, output, function, init, op);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto transform_exclusive_scan(First first, Rest... rest) {
  return impulse::transform_exclusive_scan(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
