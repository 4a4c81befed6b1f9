#pragma once

#include <impulse/backend/search_goal.h>
#include <impulse/backend/seq/context.h>
#include <impulse/backend/seq/element.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

IMPULSE_EITHER_SIDE
template <class Goal, class Input, class T, class Compare>
IMPULSE_HOST_DEVICE auto locate_on(context& /*unused*/, Goal /*unused*/, Input input, index count, const T& value,
                                   Compare compare) {
  return Goal::find(input, count, value, compare);
}

IMPULSE_EITHER_SIDE
template <class Goal, class Input, class Values, class Output, class Compare>
IMPULSE_HOST_DEVICE void locate_each_on(context& /*unused*/, Goal /*unused*/, Input input, index count, Values values,
                                        index value_count, Output output, Compare compare) {
  for (index i = 0; i < value_count; ++i, ++values, ++output) {
    auto&& value = detail::element_seen(values);
    seq::write(output, Goal::find(input, count, value, compare));
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
