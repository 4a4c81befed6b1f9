/// @file
/// Running folds.
#pragma once

#include <impulse/detail/keyed_scan.h>
#include <impulse/detail/scan_range.h>

namespace impulse::inline IMPULSE_BUILD {

/// Writes, for each element, the fold of those up to and including it, in order: `op` need only be associative. The
/// fold is carried out in the output's type where that is wider, and floating-point results repeat bit for bit. The
/// output may be the input. Returns the end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Operator = plus<>>
IMPULSE_HOST_DEVICE auto inclusive_scan(Policy policy, First first, Last last, Output output,
                                        Operator op = Operator()) {
  return detail::scan_range<true>("inclusive_scan", policy, first, last, output, detail::none{}, detail::none{}, op);
}

/// The same, with every fold starting from `init`, which may be deferred.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Init, class Operator>
IMPULSE_HOST_DEVICE auto inclusive_scan(Policy policy, First first, Last last, Output output, Init init, Operator op) {
  return detail::scan_range<true>("inclusive_scan", policy, first, last, output, detail::none{}, init, op);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto inclusive_scan(First first, Rest... rest) {
  return impulse::inclusive_scan(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Writes, for each element, the fold of `init`, which may be deferred, and the elements before it. Otherwise it is
/// like `inclusive_scan`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Init = detail::value_at<First>, class Operator = plus<>>
IMPULSE_HOST_DEVICE auto exclusive_scan(Policy policy, First first, Last last, Output output, Init init = Init(),
                                        Operator op = Operator()) {
  return detail::scan_range<false>("exclusive_scan", policy, first, last, output, detail::none{}, init, op);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto exclusive_scan(First first, Rest... rest) {
  return impulse::exclusive_scan(detail::policy_for<First, Rest...>(), first, rest...);
}

/// `inclusive_scan` of the values within each run of consecutive keys that are `equal`. The output may be the keys or
/// the values. Returns its end.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Values,
          detail::position Output, class Equal = equal_to<>, class Operator = plus<>>
IMPULSE_HOST_DEVICE auto inclusive_scan_by_key(Policy policy, First first, Last last, Values values, Output output,
                                               Equal equal = Equal(), Operator op = Operator()) {
  return detail::scan_runs("inclusive_scan_by_key", policy, first, last, values, output, detail::none{}, equal, op);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto inclusive_scan_by_key(First first, Rest... rest) {
  return impulse::inclusive_scan_by_key(detail::policy_for<First, Rest...>(), first, rest...);
}

/// `exclusive_scan` of the values within each run of consecutive keys that are `equal`, each from `init`, which may be
/// deferred. The output may be the keys or the values. Returns its end.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Values,
          detail::position Output, class Init = detail::value_at<Values>, class Equal = equal_to<>,
          class Operator = plus<>>
IMPULSE_HOST_DEVICE auto exclusive_scan_by_key(Policy policy, First first, Last last, Values values, Output output,
                                               Init init = Init(), Equal equal = Equal(), Operator op = Operator()) {
  return detail::scan_runs("exclusive_scan_by_key", policy, first, last, values, output, init, equal, op);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto exclusive_scan_by_key(First first, Rest... rest) {
  return impulse::exclusive_scan_by_key(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
