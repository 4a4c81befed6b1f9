#pragma once

#include <impulse/backend/cpu/segmented_sort.h>
#include <impulse/backend/scan.h>
#include <impulse/backend/seq/segmented_sort.h>
#include <impulse/detail/adaptors.h>
#include <impulse/functional.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/segmented_sort.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// The running maximum of some offsets, as `segments` that may be late. No two of those overlap, so no two threads
/// meet.
template <class Context, class Offsets, class OffsetCount, class Count>
auto rising_segments(Context& context, const Offsets& offsets, const OffsetCount& offset_count, const Count& count) {
  auto* const rising = context.template scratch<index>(bound(offset_count));
  primitive::scan<index, true>(context, detail::compose<transforming>(offsets, nearest_index<element_t<Offsets>>{}),
                               offset_count, rising, none{}, maximum<index>{});
  return detail::compose<segmenting>(rising, as_late(offset_count), as_late(count));
}

/// `sort` on each segment between two neighbouring offsets, which are first clamped to `[0, count]` and raised to the
/// greatest before them.
IMPULSE_EITHER_SIDE
template <class Context, class Keys, class Values, class Count, class Offsets, class OffsetCount, class Compare>
IMPULSE_HOST_DEVICE void segmented_sort(Context& context, const Keys& keys, const Values& values, const Count& count,
                                        const Offsets& offsets, const OffsetCount& offset_count,
                                        const Compare& compare) {
  if constexpr (std::derived_from<Context, seq::context>) {
    seq::sort_each_segment(context, keys, values, count, offsets, offset_count, compare);
  } else if (bound(count) > 1 && bound(offset_count) > 1) {
    segmented_sort_on(context, keys, values, count, primitive::rising_segments(context, offsets, offset_count, count),
                      compare);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
