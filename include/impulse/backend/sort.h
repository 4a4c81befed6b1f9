#pragma once

#include <impulse/backend/cpu/sort.h>
#include <impulse/backend/seq/sort.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/sort.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// Sorts the keys in place, stably, and the values with them unless those are `none`. The comparator is the user's
/// own, or a `number_order` (number_order.h) where the keys may be sorted by their bits. One that is no strict weak
/// order gives some order, and never a hang or an access out of bounds.
IMPULSE_EITHER_SIDE
template <class Context, class Keys, class Values, class Count, class Compare>
IMPULSE_HOST_DEVICE void sort(Context& context, const Keys& keys, const Values& values, const Count& count,
                              const Compare& compare) {
  sort_on(context, keys, values, count, compare);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
