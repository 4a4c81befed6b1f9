/// @file
/// Reads a range in the order that a map gives.
#pragma once

#include <impulse/detail/conditional.h>
#include <impulse/detail/staging.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

struct mapped_element {
  IMPULSE_EITHER_SIDE
  template <class Index, class Input>
  IMPULSE_HOST_DEVICE iterator_value_t<Input> operator()(const Index& i, const Input& input) const {
    return input[static_cast<index>(i)];
  }
};

}  // namespace detail

/// Writes `input[i]` for each `i` of the map `[first, last)`. The output does not overlap the input. Returns its end.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Input,
          detail::position Output>
IMPULSE_HOST_DEVICE auto gather(Policy policy, First first, Last last, Input input, Output output) {
  const auto body = [](auto& context, const auto& map, const auto& from, const auto& to) {
    detail::primitive::transform<Policy::threads_per_block>(context, map.count, detail::mapped_element{}, to, map.first,
                                                            detail::for_every_element(context, from));
    return detail::advanced{to, map.count};
  };
  return detail::call("gather", policy, body, detail::range{first, last}, input, output);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto gather(First first, Rest... rest) {
  return impulse::gather(detail::policy_for<First, Rest...>(), first, rest...);
}

/// `gather` where the counterpart in `stencil` satisfies `predicate`, or is true. Elsewhere the map may hold anything,
/// and the output is left as it is.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Stencil,
          detail::position Input, detail::position Output, class Predicate = detail::is_true>
IMPULSE_HOST_DEVICE auto gather_if(Policy policy, First first, Last last, Stencil stencil, Input input, Output output,
                                   Predicate predicate = Predicate()) {
  const auto body = [](auto& context, const auto& map, const auto& tested, const auto& from, const auto& to,
                       const auto& picks) {
    detail::transform_where<Policy>(context, map.count, to, detail::mapped_element{}, tested, picks, map.first,
                                    detail::for_every_element(context, from));
    return detail::advanced{to, map.count};
  };
  return detail::call("gather_if", policy, body, detail::range{first, last}, stencil, input, output, predicate);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto gather_if(First first, Rest... rest) {
  return impulse::gather_if(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
