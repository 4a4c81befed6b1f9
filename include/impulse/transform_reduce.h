/// @file
/// Folds a function of each element.
#pragma once

#include <impulse/backend/reduce.h>
#include <impulse/detail/accumulator.h>
#include <impulse/detail/adaptors.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {

/// `reduce` over `function(element)`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Function, class Init,
          class Operator>
IMPULSE_HOST_DEVICE auto transform_reduce(Policy policy, First first, Last last, Function function, Init init,
                                          Operator op) {
  using element = iterator_value_t<transform_iterator<Function, detail::settled_t<First>>>;
  using accumulator = detail::accumulator_t<Operator, detail::settled_t<Init>, element>;
  const auto body = [](auto& context, const auto& input, const auto& f, const auto& start, const auto& fold) {
    return detail::primitive::reduce<accumulator>(context, detail::compose<detail::transforming>(input.first, f),
                                                  input.count, start, fold);
  };
  return detail::call_fold<accumulator>("transform_reduce", policy, body, detail::range{first, last}, function, init,
                                        op);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto transform_reduce(First first, Rest... rest) {
  return impulse::transform_reduce(detail::policy_for<First>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
