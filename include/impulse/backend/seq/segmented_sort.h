#pragma once

#include <impulse/backend/seq/kernel_context.h>
#include <impulse/backend/seq/segment_walk.h>
#include <impulse/backend/seq/sort.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

IMPULSE_EITHER_SIDE
template <class Context, class Keys, class Values, class Offsets, class Compare>
IMPULSE_HOST_DEVICE void sort_each_segment(Context& in_place, Keys keys, Values values, index count, Offsets offsets,
                                           index offset_count, const Compare& compare) {
  const column<Values> carried{values};
  for (segment_walk<Offsets> at{offsets, offset_count, count}; at.next();) {
    sort_on(in_place, keys + at.begin, (carried + at.begin).first, at.end - at.begin, compare);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
