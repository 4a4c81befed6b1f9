/// @file
/// Running folds.
#pragma once

#include <impulse/backend/scan.h>
#include <impulse/detail/accumulator.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

IMPULSE_EITHER_SIDE
template <bool Inclusive, class Policy, class First, class Last, class Output, class Init, class Operator>
IMPULSE_HOST_DEVICE auto scan_range(const Policy& policy, const First& first, const Last& last, const Output& output,
                                    const Init& init, const Operator& op) {
  using start = std::conditional_t<std::same_as<Init, none>, value_at<First>, settled_t<Init>>;
  using accumulator = running_t<Operator, start, value_at<First>, settled_t<Output>>;
  const auto body = [](auto& context, const auto& input, const auto& to, const auto& from, const auto& fold) {
    primitive::scan<accumulator, Inclusive>(context, input.first, input.count, to, from, fold);
    return advanced{to, input.count};
  };
  return detail::call_fold<accumulator>(Inclusive ? "inclusive_scan" : "exclusive_scan", policy, body,
                                        range{first, last}, output, init, op);
}

}  // namespace detail

/// Writes, for each element, the fold of those up to and including it, in order: `op` need only be associative. The
/// fold is carried out in the output's type where that is wider, and floating-point results repeat bit for bit. The
/// output may be the input. Returns the end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Operator = plus<>>
IMPULSE_HOST_DEVICE auto inclusive_scan(Policy policy, First first, Last last, Output output,
                                        Operator op = Operator()) {
  return detail::scan_range<true>(policy, first, last, output, detail::none{}, op);
}

/// The same, with every fold starting from `init`, which may be deferred.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Init, class Operator>
IMPULSE_HOST_DEVICE auto inclusive_scan(Policy policy, First first, Last last, Output output, Init init, Operator op) {
  return detail::scan_range<true>(policy, first, last, output, init, op);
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
  return detail::scan_range<false>(policy, first, last, output, init, op);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto exclusive_scan(First first, Rest... rest) {
  return impulse::exclusive_scan(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
