// The partition of device code: stable, in O(n log n) swaps, with no memory.
#pragma once

#include <impulse/backend/seq/in_place_sort.h>
#include <impulse/backend/seq/rows.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// Joins partitioned stretches as a binary counter carries, so that each element is tested once and moved O(log n)
/// times. Returns how many passed. `keep(i)` is called before element `i` has moved.
IMPULSE_EITHER_SIDE
template <class Rows, class Keep>
IMPULSE_HOST_DEVICE index in_place_partition(Rows data, index count, Keep& keep) {
  index passed_in[64] = {};  // of the stretch of 2^level elements that waits for its neighbour
  index passed = 0;
  for (index i = 0; i < count; ++i) {
    passed = keep(i) ? 1 : 0;
    index start = i;
    int level = 0;
    for (; i >> level != 0 && ((i >> level & 1) != 0 || i + 1 == count); ++level) {
      if ((i >> level & 1) == 0) continue;
      const index middle = start;
      start -= index{1} << level;
      seq::rotate_rows(data, start + passed_in[level], middle, middle + passed);
      passed += passed_in[level];
    }
    passed_in[level] = passed;
  }
  return passed;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
