#pragma once

#include <impulse/backend/cpu/locate.h>
#include <impulse/backend/seq/locate.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/locate.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// Searches a sorted range for a value, and returns the result of `Goal` (search_goal.h), late where the back end
/// queues. A range that is not sorted gives some place in it.
IMPULSE_EITHER_SIDE
template <class Goal, class Context, class Input, class Count, class T, class Compare>
IMPULSE_HOST_DEVICE auto locate(Context& context, const Input& input, const Count& count, const T& value,
                                const Compare& compare) {
  return locate_on(context, Goal{}, input, count, value, compare);
}

/// Writes that result for each of `value_count` values. The output may be the values.
IMPULSE_EITHER_SIDE
template <class Goal, class Context, class Input, class Count, class Values, class ValueCount, class Output,
          class Compare>
IMPULSE_HOST_DEVICE void locate_each(Context& context, const Input& input, const Count& count, const Values& values,
                                     const ValueCount& value_count, const Output& output, const Compare& compare) {
  locate_each_on(context, Goal{}, input, count, values, value_count, output, compare);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
