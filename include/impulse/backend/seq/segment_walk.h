#pragma once

#include <impulse/backend/segments.h>
#include <impulse/iterator/iterator_traits.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// Reads offsets one by one, with the result of `rising_segments` and no memory.
template <class Offsets>
struct segment_walk {
  Offsets offsets;
  index offset_count;
  index elements;
  index taken = 0;
  index begin = 0;
  index end = 0;

  /// Moves `begin` and `end` to the next segment, if there is one.
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE bool next() {
    do {
      if (taken == offset_count) return false;
      begin = end;
      end = larger(begin, lesser(nearest_index<iterator_value_t<Offsets>>{}(*offsets), elements));
      ++offsets;
    } while (++taken < 2);
    return true;
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
