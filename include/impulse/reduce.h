/// @file
/// Folds a range, or each run of equal keys.
#pragma once

#include <impulse/backend/reduce.h>
#include <impulse/backend/reduce_by_key.h>
#include <impulse/backend/transform.h>
#include <impulse/detail/accumulator.h>
#include <impulse/detail/adaptors.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {

/// Folds `init`, which may be deferred, and then the elements, in order: `op` need only be associative. Returns the
/// type that `op` returns for (init, element). A floating-point result repeats bit for bit.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last,
          class Init = detail::value_at<First>, class Operator = plus<>>
IMPULSE_HOST_DEVICE auto reduce(Policy policy, First first, Last last, Init init = Init(), Operator op = Operator()) {
  using accumulator = detail::accumulator_t<Operator, detail::settled_t<Init>, detail::value_at<First>>;
  const auto body = [](auto& context, const auto& input, const auto& start, const auto& fold) {
    return detail::primitive::reduce<accumulator>(context, input.first, input.count, start, fold);
  };
  return detail::call_fold<accumulator>("reduce", policy, body, detail::range{first, last}, init, op);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto reduce(First first, Rest... rest) {
  return impulse::reduce(detail::policy_for<First>(), first, rest...);
}

/// `reduce`, with the result written to `*output` and not returned, so that `par_eager` need not wait for it. The fold
/// is carried out in the output's type where that is wider.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Output,
          class Init = detail::value_at<First>, class Operator = plus<>>
IMPULSE_HOST_DEVICE void reduce_into(Policy policy, First first, Last last, Output output, Init init = Init(),
                                     Operator op = Operator()) {
  using accumulator =
      detail::running_t<Operator, detail::settled_t<Init>, detail::value_at<First>, detail::settled_t<Output>>;
  const auto body = [](auto& context, const auto& input, const auto& to, const auto& start, const auto& fold) {
    const auto sum = detail::primitive::reduce<accumulator>(context, input.first, input.count, start, fold);
    detail::primitive::transform<64>(context, detail::index{1}, identity<>{}, to,
                                     detail::compose<detail::repeating>(sum));
  };
  detail::call_fold<accumulator>("reduce_into", policy, body, detail::range{first, last}, output, init, op);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto reduce_into(First first, Rest... rest) {
  return impulse::reduce_into(detail::policy_for<First, Rest...>(), first, rest...);
}

/// For each run of consecutive keys that are `equal`, writes its first key and the fold of its values, in order. The
/// fold is carried out in the output's type where that is wider. Returns the ends of both outputs.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Values,
          detail::position KeysOutput, detail::position ValuesOutput, class Equal = equal_to<>, class Operator = plus<>>
IMPULSE_HOST_DEVICE auto reduce_by_key(Policy policy, First first, Last last, Values values, KeysOutput keys_output,
                                       ValuesOutput values_output, Equal equal = Equal(), Operator op = Operator()) {
  using value = detail::value_at<Values>;
  using accumulator = detail::running_t<Operator, value, value, detail::settled_t<ValuesOutput>>;
  const auto body = [](auto& context, const auto& keys, const auto& folded, const auto& keys_to, const auto& values_to,
                       const auto& same, const auto& fold) {
    const auto runs = detail::primitive::reduce_by_key<accumulator>(context, keys.first, folded, keys.count, keys_to,
                                                                    values_to, same, fold);
    return detail::both{detail::advanced{keys_to, runs}, detail::advanced{values_to, runs}};
  };
  return detail::call_fold<accumulator>("reduce_by_key", policy, body, detail::range{first, last}, values, keys_output,
                                        values_output, equal, op);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto reduce_by_key(First first, Rest... rest) {
  return impulse::reduce_by_key(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
