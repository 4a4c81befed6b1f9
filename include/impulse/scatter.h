/// @file
/// Writes a range in the order that a map gives.
#pragma once

#include <impulse/detail/conditional.h>
#include <impulse/detail/indirect.h>
#include <impulse/detail/staging.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Predicate>
struct place_if {
  Predicate predicate;

  IMPULSE_EITHER_SIDE
  template <class Element, class Index, class Mark, class Output>
  IMPULSE_HOST_DEVICE void operator()(Element&& element, const Index& i, Mark&& mark, const Output& output) {
    if (predicate(mark)) detail::assign(output[static_cast<index>(i)], portable::forward<Element>(element));
  }
};

}  // namespace detail

/// Writes each element to `output[i]`, where `i` is its counterpart in `map`. No `i` occurs twice, and the output does
/// not overlap the other ranges.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Map,
          detail::position Output>
IMPULSE_HOST_DEVICE void scatter(Policy policy, First first, Last last, Map map, Output output) {
  const auto body = [](auto& context, const auto& input, const auto& places, const auto& to) {
    detail::primitive::transform<Policy::threads_per_block>(
        context, input.count, identity<>{}, detail::compose<detail::gathering>(to, places), input.first);
  };
  detail::call("scatter", policy, body, detail::range{first, last}, map, output);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto scatter(First first, Rest... rest) {
  return impulse::scatter(detail::policy_for<First, Rest...>(), first, rest...);
}

/// `scatter` where the counterpart in `stencil` satisfies `predicate`, or is true. Elsewhere the map may hold anything.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Map,
          detail::position Stencil, detail::position Output, class Predicate = detail::is_true>
IMPULSE_HOST_DEVICE void scatter_if(Policy policy, First first, Last last, Map map, Stencil stencil, Output output,
                                    Predicate predicate = Predicate()) {
  const auto body = [](auto& context, const auto& input, const auto& places, const auto& tested, const auto& to,
                       const auto& place) {
    detail::primitive::transform<Policy::threads_per_block>(context, input.count, place, detail::none{}, input.first,
                                                            places, tested, detail::for_every_element(context, to));
  };
  detail::call("scatter_if", policy, body, detail::range{first, last}, map, stencil, output,
               detail::place_if<Predicate>{predicate});
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto scatter_if(First first, Rest... rest) {
  return impulse::scatter_if(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
