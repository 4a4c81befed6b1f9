#pragma once

#include <impulse/backend/cpu/segmented_sort.h>
#include <impulse/backend/rising_segments.h>
#include <impulse/backend/seq/segmented_sort.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/segmented_sort.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// `sort` on each segment between two neighbouring offsets, which are first clamped to `[0, count]` and raised to the
/// greatest before them.
IMPULSE_EITHER_SIDE
template <class Context, class Keys, class Values, class Count, class Offsets, class OffsetCount, class Compare>
IMPULSE_HOST_DEVICE void segmented_sort(Context& context, const Keys& keys, const Values& values, const Count& count,
                                        const Offsets& offsets, const OffsetCount& offset_count,
                                        const Compare& compare) {
  if constexpr (serial<Context>) {
    seq::sort_each_segment(context, keys, values, count, offsets, offset_count, compare);
  } else if (bound(count) > 1 && bound(offset_count) > 1) {
    segmented_sort_on(context, keys, values, count, primitive::rising_segments(context, offsets, offset_count, count),
                      compare);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
