#pragma once

#include <impulse/backend/segments.h>
#include <impulse/backend/seq/kernel_context.h>
#include <impulse/backend/seq/sort.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

IMPULSE_EITHER_SIDE
template <class Context, class Keys, class Values, class Offsets, class Compare>
IMPULSE_HOST_DEVICE void sort_each_segment(Context& in_place, Keys keys, Values values, index count, Offsets offsets,
                                           index offset_count, const Compare& compare) {
  const column<Values> carried{values};
  for (index i = 0, begin = 0; i < offset_count; ++i, ++offsets) {
    const index end = larger(begin, lesser(nearest_index<iterator_value_t<Offsets>>{}(*offsets), count));
    if (i > 0) sort_on(in_place, keys + begin, (carried + begin).first, end - begin, compare);
    begin = end;
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
